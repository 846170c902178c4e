/* A choice of sums, laid out for the loop. A move changes up to eight groups, so the vector lanes
 * hold one node's lookups, where the narrow kernel's hold one lookup's nodes. */
#ifndef FIFTEEN_HEURISTICS_GRID25_GRID25_H
#define FIFTEEN_HEURISTICS_GRID25_GRID25_H

#include "heuristics/grid25/selection.h"
#include "ida/kernel.h"

enum {
    GRID25_LOOKUPS = HALVES * HALF_LOOKUPS,
    GRID25_SLOTS = HALVES * HALF_SLOTS,
    /* The last tile stands in for those that a small group lacks. */
    GRID25_TILES = 32,
    SPARE_TILE = GRID25_TILES - 1,
    /* Where it lies: after every cell in any symmetry, so that it adds nothing to a rank. */
    NOWHERE = 63,
    /* As the index of a byte, picks 0. */
    NOTHING = 0x80,
};

struct grid25_node {
    _Alignas(32) uint8_t cells[GRID25_TILES]; /* Of each tile, and of the blank. */
    uint8_t distances[GRID25_SLOTS];
    uint64_t
        path_bits;  /* The first moves beneath the explored path, two bits each, lowest first. */
    uint32_t state; /* The automaton's, less the moves already made. */
    uint32_t left;  /* Moves, until the bound. */
};

/* The lookups that a move of one tile needs, half of them for each bank. Where the tile is in fewer
 * groups, a lookup is repeated. Indices of slots and probes count within a bank. */
struct tile_lookups {
    /* The group's even tiles, and its odd ones and then the blank. */
    _Alignas(32) uint8_t tiles[2][GRID25_LOOKUPS][4];
    uint32_t symmetry[GRID25_LOOKUPS];
    uint32_t tile_count[GRID25_LOOKUPS];
    uint32_t first_word[GRID25_LOOKUPS];
    uint32_t row_words[GRID25_LOOKUPS];
    uint32_t slot[GRID25_LOOKUPS];
    uint8_t lookup_offset[GRID25_SLOTS]; /* Four times the probe that updates each, or NOTHING. */
};

struct lookup_plan {
    struct grid25_node root;
    uint8_t images[MAX_SYMMETRIES][GRID25_TILES];
    /* Each column is a sum: the slots of its groups, then NOTHING. */
    uint8_t terms[MAX_TERMS][GRID25_SLOTS];
    struct tile_lookups lookups[GRID25_CELLS];
    unsigned sum_count[HALVES];
    uint32_t blank_step[DIRECTIONS];
    const struct class_numbering *numbering;
    const uint32_t *bits;
    const uint32_t *successors;
};

/* A node that waits for its lookups. */
struct pending_node {
    struct grid25_node node; /* Its state is the index of its successor in the automaton. */
    uint32_t blanks[GRID25_LOOKUPS];
    uint32_t occupied[GRID25_LOOKUPS];
    uint32_t numbering_indices[GRID25_LOOKUPS];
    uint32_t words[GRID25_LOOKUPS]; /* The start of each row, and later the word with the entry. */
    uint32_t classes[GRID25_LOOKUPS];
    const struct tile_lookups *lookups;
};

enum {
    /* More would hide more of the wait, but nodes that are near in the tree share their entries,
     * and should be near in time too. */
    GRID25_BATCH = 16,
    /* Past this height nodes are taken one at a time, which adds at most one for each move left. */
    GRID25_BATCHING_HEIGHT = 2048,
    PATH_MOVES = 32,
};

struct grid25_scratch {
    struct lookup_plan plan;
    struct pending_node pending[2][GRID25_BATCH];
    struct grid25_node stack[];
};

static inline size_t grid25_scratch_bytes(uint64_t threshold)
{
    return sizeof(struct grid25_scratch) +
           (GRID25_BATCHING_HEIGHT + 2 * GRID25_BATCH + (size_t)threshold) *
               sizeof(struct grid25_node);
}

/* Each follows the exploration's path from the root, and explores beneath it. */
void grid25_loop_portable(struct dfs *dfs);
void grid25_loop_avx2(struct dfs *dfs);

#endif
