/* A pattern database: how many moves of its own tiles a pattern needs to get home.
 *
 * It knows the blank's zone, so a move of one of its tiles changes the distance by exactly 1. The
 * distance's parity follows from the cells, so its bit 1 is all that an entry need hold: that tells
 * whether a move led nearer or farther. The entries form a row for each order of the tiles, with a
 * column for each block. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_DATABASE_H
#define FIFTEEN_HEURISTICS_ZPDB_DATABASE_H

#include "heuristics/zpdb/blocks.h"

/* All that a database's contents depend on. */
struct pattern {
    struct grid grid;
    uint32_t homes; /* Of its tiles, which are numbered in this order. */
    uint32_t zone;  /* Where the blank is when they are home. */
};

/* For two on the same grid. */
static inline bool pattern_equal(struct pattern a, struct pattern b)
{
    return a.homes == b.homes && a.zone == b.zone;
}

struct database {
    struct pattern pattern;
    unsigned tiles;
    const struct blocks *blocks;
    uint32_t row_bits; /* The number of blocks, rounded up to whole words. */
    uint8_t *bits;
};

/* In bytes. */
static inline size_t database_size(const struct database *database)
{
    return (size_t)order_count(database->tiles) * (database->row_bits / 8);
}

static inline const uint8_t *database_row(const struct database *database, uint32_t rank)
{
    return database->bits + (size_t)rank * (database->row_bits / 8);
}

static inline unsigned database_entry(const struct database *database, uint32_t rank,
                                      uint32_t block)
{
    return database_row(database, rank)[block / 8] >> block % 8 & 1;
}

static inline uint32_t database_block(const struct database *database, uint32_t occupied,
                                      unsigned blank)
{
    return blocks_number(database->blocks, database->tiles, occupied, blank);
}

/* Whether a move from this distance, to a state with this entry, led away from home. */
static inline bool database_led_away(unsigned distance, unsigned entry)
{
    return ((distance + 1) >> 1 & 1) == entry;
}

/* Describes the database, numbering its blocks, and leaves its bits for the caller to provide. */
struct database database_of(struct pattern pattern, struct blocks *blocks);

unsigned database_lookup(const struct database *database, uint64_t placing, unsigned blank);

/* The whole distance, found by walking home. */
unsigned database_distance(const struct database *database, uint64_t placing, unsigned blank);

#endif
