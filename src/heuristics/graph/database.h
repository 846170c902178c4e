/* An additive pattern database for any small graph and goal, with a byte to an entry.
 *
 * An index has one digit, in base `cells`, for the cell of each of the pattern's tiles. That wastes
 * entries on tiles that would share a cell, but a move changes the index by one addition. With one
 * blank, its cell is the lowest digit. With more, a tile may move to any cell that no other tile of
 * the pattern is on. */
#ifndef FIFTEEN_HEURISTICS_GRAPH_DATABASE_H
#define FIFTEEN_HEURISTICS_GRAPH_DATABASE_H

#include "base/budget.h"

enum { MAX_PATTERN_CELLS = 32, MAX_PATTERN_SIZE = 7, MAX_PATTERN_ENTRIES = 1 << 29 };

/* All that a database's entries depend on. Sets of cells are bit masks, and unused words are 0. */
struct graph_pattern {
    uint32_t cells;
    uint32_t size;                    /* How many tiles it has. */
    uint32_t blank_home;              /* A set of one cell, or empty if there are several blanks. */
    uint32_t homes[MAX_PATTERN_SIZE]; /* For each tile, the cells on which it may end. */
    uint32_t neighbours[MAX_PATTERN_CELLS];
};

/* What adding 1 to a tile's cell adds to the index. For the tile after the last, that is the number
 * of entries. */
static inline uint64_t graph_pattern_digit_value(const struct graph_pattern *pattern, uint32_t tile)
{
    uint64_t value = pattern->blank_home ? pattern->cells : 1;
    while (tile-- > 0)
        value *= pattern->cells;
    return value;
}

static inline uint64_t graph_pattern_entries(const struct graph_pattern *pattern)
{
    return graph_pattern_digit_value(pattern, pattern->size);
}

/* An entry is the complement of a distance, so that one that was never reached is the farthest. */
static inline uint8_t pattern_distance(uint8_t entry)
{
    return (uint8_t)~entry;
}

/* Computes the entries, which start as zeros, on this thread. Sets no message. */
fifteen_status graph_pdb_build(const struct graph_pattern *pattern, uint8_t *entries,
                               struct budget *budget);

/* Finds every distance afresh, in as much memory again, and compares every entry. Sets no message.
 */
fifteen_status graph_pdb_verify(const struct graph_pattern *pattern, const uint8_t *entries,
                                struct budget *budget, bool *sound);

#endif
