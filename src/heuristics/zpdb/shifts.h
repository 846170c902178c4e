/* How a move reorders a pattern's tiles, for many orders at once.
 *
 * A move takes the tile on the from-th occupied cell to the to-th, whichever tile that is. Orders
 * that differ only in how the first four tiles lie among themselves share a word, a bit each. Such
 * a shift keeps them together: it takes the word to another word, and at most shuffles its bits. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_SHIFTS_H
#define FIFTEEN_HEURISTICS_ZPDB_SHIFTS_H

#include "heuristics/zpdb/order.h"

enum {
    WORD_TILES = 4,
    WORD_ORDERS = 24,
    MAX_WORDS = 40320 / WORD_ORDERS,
    SHUFFLES = WORD_TILES * WORD_TILES,
};

struct word_shift {
    uint16_t source;
    uint16_t target;
    uint16_t shuffle;
};

struct shift {
    unsigned plain; /* How many words, listed first, keep their bits in place. */
    struct word_shift words[MAX_WORDS];
};

struct shifts {
    unsigned words;
    uint32_t shuffled[SHUFFLES][WORD_ORDERS / 8][256]; /* What becomes of each byte of a word. */
    struct shift between[MAX_PATTERN_TILES][MAX_PATTERN_TILES];
};

static inline unsigned shifts_words(unsigned tiles)
{
    return (order_count(tiles) + WORD_ORDERS - 1) / WORD_ORDERS;
}

/* `shifts` must be zeroed. No move passes more than `reach` - 1 other tiles. */
void shifts_prepare(struct shifts *shifts, unsigned tiles, unsigned reach);

/* Adds to `target` the orders that the shift makes of those in `source`. */
void shifts_apply(const struct shifts *shifts, unsigned from, unsigned to,
                  const uint32_t *restrict source, uint32_t *restrict target);

#endif
