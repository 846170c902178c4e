/* A table set: the databases and automata that one plan needs, in memory. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_SET_H
#define FIFTEEN_HEURISTICS_ZPDB_SET_H

#include "heuristics/zpdb/automaton.h"
#include "heuristics/zpdb/partitions.h"

/* Read-only once it is open, so threads can share it. */
struct zpdb_set {
    fifteen_context *context;
    const struct zpdb_set_spec *spec;
    struct class_index classes;
    uint16_t *class_table; /* On a narrow grid. */
    struct zpdb zpdbs[MAX_PATTERNS];
    unsigned zpdb_count;
    uint32_t *bits; /* Of all the databases, so one index reaches any. */
    size_t bytes;
    struct automaton pruning;
    struct automaton keeping_all;
};

/* Where a database starts among the set's bits. */
static inline uint32_t zpdb_set_first_word(const struct zpdb_set *set, const struct zpdb *zpdb)
{
    return (uint32_t)((size_t)(zpdb->bits - (const uint8_t *)set->bits) / sizeof *set->bits);
}

/* Lays out a set with no contents yet, or returns NULL. */
struct zpdb_set *zpdb_set_create(fifteen_context *context, const struct zpdb_set_spec *spec,
                                 unsigned blank_home);
void zpdb_set_free(struct zpdb_set *set);

/* The memory that it takes once filled. */
uint64_t zpdb_set_bytes(const struct zpdb_set *set);

/* The most memory that filling will take, if the stored files are sound. */
uint64_t zpdb_set_peak_bytes(const struct zpdb_set *set);

/* Reads each database, or builds it, within `memory` bytes. What is built is stored if there is
 * room unasked, and a failure to store is only a note. Returns a bare status. */
fifteen_status zpdb_set_fill(struct zpdb_set *set, uint64_t memory, struct budget *budget);

/* Makes sure that every database is stored, holding only one at a time, and leaves the set empty.
 * FIFTEEN_IO_ERROR and FIFTEEN_MEMORY_LIMIT, which a set too large to use also gets, come with the
 * error set; other statuses are bare. */
fifteen_status zpdb_set_store(struct zpdb_set *set, uint64_t memory, struct budget *budget);

#endif
