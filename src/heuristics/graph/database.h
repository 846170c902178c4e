/* Additive pattern databases for any small graph and goal, in memory only.
 *
 * A table's index has one digit, in base `cells`, for the cell of each of its tiles. That wastes
 * entries on tiles that would share a cell, but a move changes the index by one addition. With one
 * blank, its cell is the lowest digit; with more, tiles are free to move to any empty cell. */
#ifndef FIFTEEN_HEURISTICS_GRAPH_DATABASE_H
#define FIFTEEN_HEURISTICS_GRAPH_DATABASE_H

#include "base/budget.h"
#include "model/state_space.h"

enum {
    MAX_PATTERN_CELLS = 32,
    MAX_PATTERN_SIZE = 7,
    MAX_SYMMETRIES = 4,
    NO_PATTERN = UINT8_MAX,
};

struct graph_pdb {
    uint32_t size;
    uint8_t pieces[MAX_PATTERN_SIZE]; /* Whole kinds, from the lowest digit up. */
    size_t entries;
    uint8_t *table; /* Distances, complemented so that an untouched entry is the farthest. */
};

/* A symmetry of the graph and the goal. The board that it makes of another is as far from solved,
 * so its estimate holds for both. */
struct automorphism {
    uint8_t cells[MAX_PATTERN_CELLS];
    uint8_t pieces[MAX_PATTERN_CELLS];
};

struct graph_partition {
    uint32_t size; /* No pattern has more tiles. */
    bool knows_blank;
    uint32_t count;
    struct graph_pdb list[MAX_PATTERN_CELLS];
    uint8_t pattern_of[MAX_PATTERN_CELLS]; /* By piece; none if its kind is too large. */
    uint32_t digit_values[MAX_PATTERN_CELLS];
    uint32_t symmetry_count;
    struct automorphism symmetries[MAX_SYMMETRIES]; /* The first is the identity. */
    uint64_t bytes;
    uint64_t work; /* Building takes about as long as searching this many nodes. */
};

/* Divides the tiles among patterns of at most this size, and builds nothing. False if the graph or
 * a table would be too large. */
bool patterns_plan(struct graph_partition *partition, const struct state_space *space,
                   uint32_t size);

/* Lists some under which the planned patterns differ. Building does this. */
void patterns_find_symmetries(struct graph_partition *partition, const struct state_space *space);

/* Builds what was planned, or nothing. Returns a bare status. */
fifteen_status patterns_build(struct graph_partition *partition, const struct state_space *space,
                              struct budget *budget);
void patterns_free(struct graph_partition *partition);

static inline uint8_t pattern_distance(uint8_t entry)
{
    return (uint8_t)~entry;
}

#endif
