/* Which patterns make up each table set. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_SET_H
#define FIFTEEN_HEURISTICS_ZPDB_SET_H

#include "heuristics/zpdb/automaton.h"
#include "heuristics/zpdb/zpdb.h"
#include "pdb/set.h"

enum { VIEWS = 2, MAX_PARTITIONS = 25, MAX_ZPDB_SETS = 3 /* For one grid. */ };

/* A layout divides the tiles into groups, whose distances add up, and the search takes the largest
 * sum. It has a letter for each cell: the group of the tile whose home it is. A dot in the corner
 * stands for the letter at the blank's home, which keeps the groups' sizes whatever the goal. */
struct zpdb_set_spec {
    const char *name;
    struct grid grid; /* Never wider than high. */
    unsigned pruning_depth;
    /* A narrow grid has one for each view, but a square only the first: its second view is the
     * transposed board. A wide grid's are only a source of groups, for its kernel to combine. */
    const char *partitions[MAX_PARTITIONS];
};

/* The plans for a grid, either way round, in turn from index 0, weakest first, then NULL. */
const struct zpdb_set_spec *zpdb_spec_for(struct grid grid, size_t index);

enum { MAX_PATTERNS = 64 };

/* Lists the different patterns that a plan's set holds, and returns how many there are. On a wide
 * grid one stands for all of its images. The blank's home drops out of the group it falls in. */
unsigned zpdb_spec_patterns(const struct zpdb_set_spec *spec, unsigned blank_home,
                            struct zpdb_pattern patterns[MAX_PATTERNS]);

/* For a narrow grid: where a cell of the board lies in a view, and a view's groups in turn from
 * index 0, and then one with no homes. */
unsigned zpdb_view_cell(const struct zpdb_set_spec *spec, unsigned view, unsigned cell);
struct zpdb_pattern zpdb_view_pattern(const struct zpdb_set_spec *spec, unsigned blank_home,
                                      unsigned view, unsigned group);

/* The encoding of zero-aware pattern databases, which grid16 and grid25 share. A set holds the
 * databases of a few partitions, and the automata that prune duplicate move sequences. */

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
