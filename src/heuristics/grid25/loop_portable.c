/* A node's lookups in plain C. This file is also the contract for the vector ones. */
#include "heuristics/grid25/flight.h"

#include <string.h>

#define INLINE static inline

/* Gives the child its parent's board with one tile moved, and that tile's probes. */
INLINE void probes_slide(const struct lookups *lookups, const struct wide_node *parent,
                         unsigned from, unsigned to, struct wide_flight *child)
{
    uint8_t *cells = child->node.cells;
    memcpy(cells, parent->cells, sizeof parent->cells);
    memcpy(child->node.distances, parent->distances, sizeof parent->distances);
    uint8_t moved = 0;
    for (uint8_t tile = 0; tile < (uint8_t)WIDE_TILES; tile++) {
        moved |= cells[tile] == from ? tile : 0;
        cells[tile] ^= (uint8_t)(cells[tile] == from || cells[tile] == to ? from ^ to : 0);
    }
    child->probes = &lookups->probes[moved];
}

/* Finds each group's row, occupied cells and blank. */
INLINE void probes_place(const struct lookups *lookups, struct wide_flight *child)
{
    const struct probes *probes = child->probes;
    for (unsigned i = 0; i < WIDE_PROBES; i++) {
        const uint8_t *image = lookups->images[probes->symmetry[i]];
        unsigned tiles = probes->tile_count[i];
        uint64_t placing = 0;
        for (unsigned tile = tiles; tile-- > 0;)
            placing = placing << 8 | image[child->node.cells[probes->tiles[tile % 2][i][tile / 2]]];
        child->words[i] =
            probes->first_word[i] + placing_rank(placing, tiles) * probes->row_words[i];
        child->blanks[i] = image[child->node.cells[probes->tiles[1][i][3]]];
        child->occupied[i] = placing_occupied(placing, tiles);
    }
}

/* Asks for the blocks' numbers. */
INLINE void probes_ask(const struct lookups *lookups, struct wide_flight *child)
{
    const struct numbering *numbering = lookups->numbering;
    for (unsigned i = 0; i < WIDE_PROBES; i++) {
        child->numbering_indices[i] = blocks_word_index(numbering, child->probes->tile_count[i],
                                                        child->occupied[i], child->blanks[i]);
        __builtin_prefetch(&numbering->words[child->numbering_indices[i]]);
    }
}

/* Reads the blocks' numbers, and asks for the entries. */
INLINE void probes_relay(const struct lookups *lookups, struct wide_flight *child)
{
    const struct numbering *numbering = lookups->numbering;
    for (unsigned i = 0; i < WIDE_PROBES; i++) {
        child->blocks[i] =
            blocks_number_in(numbering->words[child->numbering_indices[i]], child->blanks[i]);
        child->words[i] += child->blocks[i] / 32;
        __builtin_prefetch(&lookups->bits[child->words[i]]);
    }
}

INLINE unsigned largest_sum(const struct lookups *lookups, const struct wide_node *node)
{
    unsigned largest = 0;
    for (size_t bank = 0; bank < BANKS; bank++) {
        for (unsigned i = 0; i < lookups->sum_count[bank]; i++) {
            unsigned sum = 0;
            for (unsigned term = 0; term < MAX_TERMS; term++) {
                unsigned slot = lookups->terms[term][bank * BANK_SLOTS + i];
                sum += slot == NOTHING ? 0 : node->distances[bank * BANK_SLOTS + slot];
            }
            largest = sum > largest ? sum : largest;
        }
    }
    return largest;
}

/* Gives the node the child's board and new distances. False if a sum exceeds its moves left. */
INLINE bool probes_answer(const struct lookups *lookups, const struct wide_flight *child,
                          struct wide_node *node)
{
    memcpy(node->cells, child->node.cells, sizeof node->cells);
    memcpy(node->distances, child->node.distances, sizeof node->distances);
    for (unsigned i = 0; i < WIDE_PROBES; i++) {
        unsigned slot = i / BANK_PROBES * BANK_SLOTS + child->probes->slot[i];
        unsigned entry = lookups->bits[child->words[i]] >> child->blocks[i] % 32 & 1;
        unsigned distance = child->node.distances[slot];
        node->distances[slot] = (uint8_t)(distance + 2 * database_led_away(distance, entry) - 1);
    }
    return node->left >= UINT8_MAX || largest_sum(lookups, node) <= node->left;
}

#include "heuristics/grid25/loop.h"

void wide_loop_portable(struct exploration *exploration)
{
    run_loop(exploration);
}
