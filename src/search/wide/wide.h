/* The tuned kernel for grids of 17 to 25 cells: IDA* under the largest of many sums.
 *
 * On these grids more ways of dividing the tiles prune better than larger tables do. A move changes
 * up to eight groups, so the vector lanes hold one node's lookups, not one lookup's nodes. */
#ifndef FIFTEEN_SEARCH_WIDE_WIDE_H
#define FIFTEEN_SEARCH_WIDE_WIDE_H

#include "puzzle/position.h"
#include "search/kernel.h"
#include "search/tables/set.h"

enum {
    WIDE_PROBES = VIEWS * MAX_LAYOUTS,
    /* A group is known by its slot: view * VIEW_PATTERNS + its place in the view. */
    WIDE_SLOTS = VIEWS * VIEW_PATTERNS,
    MAX_TERMS = 5,
    /* A tile is known by its home. The last stands in for those that a small group lacks. */
    WIDE_TILES = 32,
    SPARE_TILE = WIDE_TILES - 1,
    /* Where it lies: after every cell, so that it adds nothing to a rank. */
    NOWHERE = 63,
    /* As an index of a byte, picks 0. */
    NOTHING = 0x80,
};

struct wide_node {
    _Alignas(32) uint8_t cells[WIDE_TILES];
    uint8_t distances[WIDE_SLOTS];
    uint64_t trail; /* The first moves beneath the explored path, two bits each, lowest first. */
    uint32_t state; /* The automaton's, less the moves already made. */
    uint32_t left;  /* Moves, until the bound. */
};

/* The lookups that a move of one tile needs, the first half of them in the first view. Where the
 * tile is in fewer groups, a lookup is repeated. Indices of slots and probes count within a view.
 */
struct probes {
    _Alignas(32) uint8_t tiles[2][WIDE_PROBES][4]; /* The group's even tiles, and its odd ones. */
    uint32_t tile_count[WIDE_PROBES];
    uint32_t first_word[WIDE_PROBES];
    uint32_t row_words[WIDE_PROBES];
    uint32_t slot[WIDE_PROBES];
    uint8_t probe_offset[WIDE_SLOTS]; /* Four times the probe that updates each, or NOTHING. */
};

struct wide_kernel {
    struct kernel kernel;
    const struct position *position;
    const struct table_set *set;
    const struct automaton *automaton;
    uint32_t blank_step[DIRECTIONS];
    unsigned sum_count[VIEWS];
    struct wide_node root;
    _Alignas(32) uint8_t second_view_cell[WIDE_TILES];
    /* Each column is a sum: the slots of groups that divide the tiles, then NOTHING. */
    uint8_t terms[MAX_TERMS][WIDE_SLOTS];
    uint32_t view_cells[MAX_TABLE_CELLS][WIDE_PROBES]; /* Each cell, as each probe sees it. */
    struct probes probes[MAX_TABLE_CELLS];
};

/* The position must have the set's grid and blank's home. Every instruction set visits the same
 * nodes in the same order. With `keep_all`, no shortest solution is pruned as a duplicate. */
void wide_prepare(struct wide_kernel *wide, const struct position *position,
                  const struct table_set *set, bool keep_all);

/* The largest sum. */
unsigned wide_estimate(const struct wide_kernel *wide, const struct wide_node *node);

#endif
