/* The occupied cells and the permutation rank of a group in each lane, computed with the byte
 * operations that AVX2 and AVX-512 share. */
#ifndef FIFTEEN_HEURISTICS_GRID16_LANES_BYTEWISE_H
#define FIFTEEN_HEURISTICS_GRID16_LANES_BYTEWISE_H

#include <stdint.h>

static inline lanes lanes_pick_byte(byte_table table, lanes index)
{
    return bytes_pick(table, index) & 255;
}

static inline lanes lanes_fill_nibbles(lanes nibble)
{
    lanes filled = nibble | nibble << 4;
    filled |= filled << 8;
    return filled | filled << 16;
}

static inline lanes lanes_occupied(lanes nibbles)
{
    static const uint8_t low_bit[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    static const uint8_t high_bit[16] = {[8] = 1, 2, 4, 8, 16, 32, 64, 128};
    lanes even = nibbles & 0x0f0f0f0f;
    lanes odd = nibbles >> 4 & 0x0f0f0f0f;
    lanes low = bytes_pick(byte_table_of(low_bit), even) | bytes_pick(byte_table_of(low_bit), odd);
    lanes high =
        bytes_pick(byte_table_of(high_bit), even) | bytes_pick(byte_table_of(high_bit), odd);
    lanes both = ((low | low >> 8) & 0x00ff00ff) | ((high | high << 8) & 0xff00ff00);
    return (both | both >> 16) & 0xffff;
}

/* The permutation rank, from the cells of the even and of the odd tiles, a byte each. One
 * comparison counts the inversions of four pairs of tiles. */
static inline lanes lanes_rank_bytes(lanes even, lanes odd)
{
    lanes even_digits = lanes_all(0);
    lanes odd_digits = bytes_count_greater(lanes_all(0), even, odd);
#pragma GCC unroll 3
    for (unsigned shift = 8; shift < 32; shift += 8) {
        even_digits = bytes_count_greater(even_digits, even << shift, even);
        even_digits = bytes_count_greater(even_digits, odd << shift, even);
        odd_digits = bytes_count_greater(odd_digits, even << shift, odd);
        odd_digits = bytes_count_greater(odd_digits, odd << shift, odd);
    }
    /* The weights are the factorials, those of the upper four tiles divided by 24. */
    lanes halves = bytes_weigh(even_digits, 1 | 2 << 8 | 1 << 16 | 30U << 24) +
                   bytes_weigh(odd_digits, 1 | 6 << 8 | 5 << 16 | 210U << 24);
    return (halves & 0xffff) + (halves >> 16) * 24;
}

static inline lanes lanes_rank(lanes nibbles, lanes tile_nibbles)
{
    lanes padded = nibbles | ~tile_nibbles;
    return lanes_rank_bytes(padded & 0x0f0f0f0f, padded >> 4 & 0x0f0f0f0f);
}

#endif
