/* A choice of sums, laid out for the loop. A move changes up to eight groups, so the vector lanes
 * hold one node's lookups, where the narrow kernel's hold one lookup's nodes. */
#ifndef FIFTEEN_HEURISTICS_GRID25_LOOKUPS_H
#define FIFTEEN_HEURISTICS_GRID25_LOOKUPS_H

#include "heuristics/grid25/choice.h"

enum {
    WIDE_PROBES = BANKS * BANK_PROBES,
    WIDE_SLOTS = BANKS * BANK_SLOTS,
    /* The last tile stands in for those that a small group lacks. */
    WIDE_TILES = 32,
    SPARE_TILE = WIDE_TILES - 1,
    /* Where it lies: after every cell in any symmetry, so that it adds nothing to a rank. */
    NOWHERE = 63,
    /* As the index of a byte, picks 0. */
    NOTHING = 0x80,
};

struct wide_node {
    _Alignas(32) uint8_t cells[WIDE_TILES]; /* Of each tile, and of the blank. */
    uint8_t distances[WIDE_SLOTS];
    uint64_t trail; /* The first moves beneath the explored path, two bits each, lowest first. */
    uint32_t state; /* The automaton's, less the moves already made. */
    uint32_t left;  /* Moves, until the bound. */
};

/* The lookups that a move of one tile needs, half of them for each bank. Where the tile is in fewer
 * groups, a lookup is repeated. Indices of slots and probes count within a bank. */
struct probes {
    /* The group's even tiles, and its odd ones and then the blank. */
    _Alignas(32) uint8_t tiles[2][WIDE_PROBES][4];
    uint32_t symmetry[WIDE_PROBES];
    uint32_t tile_count[WIDE_PROBES];
    uint32_t first_word[WIDE_PROBES];
    uint32_t row_words[WIDE_PROBES];
    uint32_t slot[WIDE_PROBES];
    uint8_t probe_offset[WIDE_SLOTS]; /* Four times the probe that updates each, or NOTHING. */
};

struct lookups {
    struct wide_node root;
    uint8_t images[MAX_SYMMETRIES][WIDE_TILES];
    /* Each column is a sum: the slots of its groups, then NOTHING. */
    uint8_t terms[MAX_TERMS][WIDE_SLOTS];
    struct probes probes[MAX_TABLE_CELLS];
    unsigned sum_count[BANKS];
    uint32_t blank_step[DIRECTIONS];
    const struct numbering *numbering;
    const uint32_t *bits;
    const uint32_t *successors;
};

void lookups_prepare(struct lookups *lookups, const struct table_set *set,
                     const struct automaton *automaton, const struct catalogue *catalogue,
                     const struct bank banks[BANKS]);

#endif
