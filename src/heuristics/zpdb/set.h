/* The encoding of zero-aware pattern databases, which grid16 and grid25 share. A set holds the
 * databases of a few partitions, and the automata that prune duplicate move sequences. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_SET_H
#define FIFTEEN_HEURISTICS_ZPDB_SET_H

#include "heuristics/zpdb/automaton.h"
#include "heuristics/zpdb/partitions.h"
#include "pdb/set.h"

extern const struct pdb_encoding zpdb_encoding;

struct zpdb_set {
    struct pdb_set base;
    const struct zpdb_set_spec *spec;
    struct class_index classes;
    uint16_t *class_table; /* On up to 16 cells; see class_index_tabulate(). */
    struct zpdb zpdbs[MAX_PATTERNS];
    const uint32_t *bits; /* The entries of all the databases, so that one index reaches any. */
    struct automaton pruning;
    struct automaton keeping_all;
};

/* Whether there are sets for a problem. */
static inline bool zpdb_serves(const struct problem *problem)
{
    return problem->kind == PROBLEM_GRID && problem->metric == FIFTEEN_METRIC_STM &&
           problem->cells <= GRID25_CELLS && zpdb_spec_for(problem->grid.grid, 0);
}

/* Where a database starts among the set's bits, in words. */
static inline uint32_t zpdb_set_first_word(const struct zpdb_set *set, const struct zpdb *zpdb)
{
    return (uint32_t)((size_t)(zpdb->bits - set->base.entries) / sizeof *set->bits);
}

/* Lays out a set for pdb_set_fill(), or returns NULL if memory ran out. */
struct zpdb_set *zpdb_set_create(fifteen_context *context, const struct zpdb_set_spec *spec,
                                 unsigned blank_home);

#endif
