/* A table set: the databases and automata that one plan needs, in memory. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_SET_H
#define FIFTEEN_HEURISTICS_ZPDB_SET_H

#include "heuristics/zpdb/automaton.h"
#include "heuristics/zpdb/plan.h"

/* Read-only once it is open, so threads can share it. */
struct table_set {
    fifteen_context *context;
    const struct plan *plan;
    struct blocks blocks;
    uint16_t *block_table; /* On a narrow grid. */
    struct database databases[MAX_PATTERNS];
    unsigned database_count;
    uint32_t *bits; /* Of all the databases, so one index reaches any. */
    size_t bytes;
    struct automaton pruning;
    struct automaton keeping_all;
};

/* Where a database starts among the set's bits. */
static inline uint32_t table_set_first_word(const struct table_set *set,
                                            const struct database *database)
{
    return (uint32_t)((size_t)(database->bits - (const uint8_t *)set->bits) / sizeof *set->bits);
}

/* Lays out a set with no contents yet, or returns NULL. */
struct table_set *table_set_create(fifteen_context *context, const struct plan *plan,
                                   unsigned blank_home);
void table_set_free(struct table_set *set);

/* The memory that it takes once filled. */
uint64_t table_set_bytes(const struct table_set *set);

/* The most memory that filling will take, if the stored files are sound. */
uint64_t table_set_peak_bytes(const struct table_set *set);

/* Reads each database, or builds it, within `memory` bytes. What is built is stored if there is
 * room unasked, and a failure to store is only a note. Returns a bare status. */
fifteen_status table_set_fill(struct table_set *set, uint64_t memory, struct budget *budget);

/* Makes sure that every database is stored, holding only one at a time, and leaves the set empty.
 * FIFTEEN_IO_ERROR and FIFTEEN_MEMORY_LIMIT, which a set too large to use also gets, come with the
 * error set; other statuses are bare. */
fifteen_status table_set_store(struct table_set *set, uint64_t memory, struct budget *budget);

#endif
