/* A table set: the databases and automata that one plan needs, in memory. */
#ifndef FIFTEEN_SEARCH_TABLES_SET_H
#define FIFTEEN_SEARCH_TABLES_SET_H

#include "search/tables/automaton.h"
#include "search/tables/plan.h"

/* A group is known by its slot: view * MAX_GROUPS + group. */
enum { SLOTS = 8 };

/* Read-only once it is open, so threads can share it. */
struct table_set {
    fifteen_context *context;
    const struct plan *plan;
    unsigned groups;
    struct blocks blocks;
    struct database databases[SLOTS]; /* No two alike, though the views may share one. */
    unsigned database_count;
    const struct database *slots[SLOTS]; /* NULL where there is no group. */
    uint32_t *bits;                      /* Of all the databases, so one index reaches any. */
    size_t bytes;
    struct automaton pruning;
    struct automaton keeping_all;

    /* The same facts as arrays, which the kernel loads into vectors. */
    uint8_t view_cells[VIEWS][MAX_TABLE_CELLS];
    uint32_t first_bit[SLOTS];
    uint32_t row_bits[SLOTS];
    uint32_t tile_nibbles[SLOTS];
    uint32_t blank_step[SLOTS]; /* By direction. */
};

enum storing {
    STORE_IF_ROOM, /* Within what may be stored unasked; a failure is only a note. */
    STORE_ALWAYS,  /* A failure is FIFTEEN_IO_ERROR, with the error set. */
};

/* Lays out a set with no contents yet, or returns NULL. */
struct table_set *table_set_create(fifteen_context *context, const struct plan *plan,
                                   unsigned blank_home);
void table_set_free(struct table_set *set);

/* The most memory that filling will take, if the stored files are sound. */
uint64_t table_set_peak_bytes(const struct table_set *set);

/* Reads each database, or builds and stores it, within `memory` bytes. Returns a bare status. */
fifteen_status table_set_fill(struct table_set *set, enum storing storing, uint64_t memory,
                              struct watch *watch);

#endif
