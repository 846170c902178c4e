/* Numbering the orders in which a pattern's tiles can lie. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_ORDER_H
#define FIFTEEN_HEURISTICS_ZPDB_ORDER_H

#include <stdint.h>

enum { MAX_PATTERN_TILES = 8, MAX_WIDE_PATTERN_TILES = 7 };

/* An arrangement is a word that holds the cell of tile i in its nibble i. */
static inline unsigned nibble_at(uint32_t word, unsigned index)
{
    return word >> 4 * index & 15;
}

static inline uint32_t order_count(unsigned tiles)
{
    uint32_t count = 1;
    while (tiles > 1)
        count *= tiles--;
    return count;
}

/* The sum, over tiles i, of i! times the number of earlier tiles on later cells. So tiles in their
 * own order have rank 0, and the rank modulo n! is that of the first n tiles alone. */
static inline uint32_t order_rank(uint32_t arrangement, unsigned tiles)
{
    uint64_t later = 0; /* In nibble c, how many tiles so far lie after cell c. */
    uint32_t rank = 0;
    uint32_t weight = 1;
#pragma GCC unroll 8
    for (unsigned tile = 0; tile < tiles; weight *= ++tile) {
        unsigned shift = 4 * nibble_at(arrangement, tile);
        rank += (uint32_t)(later >> shift & 15) * weight;
        later += UINT64_C(0x0111111111111111) >> (60 - shift);
    }
    return rank;
}

/* A placing is the same with a byte for each tile, so that it serves any grid. */
static inline unsigned byte_at(uint64_t placing, unsigned index)
{
    return placing >> 8 * index & 255;
}

static inline uint32_t placing_occupied(uint64_t placing, unsigned tiles)
{
    uint32_t occupied = 0;
    for (unsigned tile = 0; tile < tiles; tile++)
        occupied |= 1U << byte_at(placing, tile);
    return occupied;
}

static inline uint32_t placing_rank(uint64_t placing, unsigned tiles)
{
    const uint64_t ones = UINT64_MAX / 255;
    uint32_t rank = 0;
    for (unsigned tile = tiles; tile-- > 1;) {
        uint64_t is_later = (placing + (127 - byte_at(placing, tile)) * ones) >> 7 & ones;
        rank = (rank + byte_at(is_later * ones, tile - 1)) * tile;
    }
    return rank;
}

/* The arrangement on cells 0 to tiles - 1 that has this rank. */
static inline uint32_t order_unrank(uint32_t rank, unsigned tiles)
{
    uint32_t arrangement = 0;
    for (unsigned tile = 0; tile < tiles; rank /= ++tile) {
        unsigned cell = tile - rank % (tile + 1);
        for (unsigned earlier = 0; earlier < tile; earlier++)
            arrangement += (uint32_t)(nibble_at(arrangement, earlier) >= cell) << 4 * earlier;
        arrangement |= cell << 4 * tile;
    }
    return arrangement;
}

#endif
