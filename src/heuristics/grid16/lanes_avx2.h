/* Operations on eight lanes in AVX2, for grid16 and grid25. loop_portable.c specifies them. */
#ifndef FIFTEEN_HEURISTICS_GRID16_LANES_AVX2_H
#define FIFTEEN_HEURISTICS_GRID16_LANES_AVX2_H

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 8 };

typedef uint32_t lanes __attribute__((vector_size(32)));
typedef lanes lane_mask; /* All ones in each chosen lane. */
typedef __m256i packer;
typedef __m256i word_table;
typedef __m256i byte_table;

/* clang-format off */
static inline __m256i raw(lanes value) { return (__m256i)value; }

static inline lanes lanes_all(uint32_t word) { return (lanes)_mm256_set1_epi32((int)word); }
static inline lanes lanes_load(const uint32_t *words) { return (lanes)_mm256_loadu_si256((const void *)words); }
static inline void lanes_store(uint32_t *words, lanes value) { _mm256_storeu_si256((void *)words, raw(value)); }
static inline lanes lanes_min(lanes a, lanes b) { return (lanes)_mm256_min_epu32(raw(a), raw(b)); }

static inline lane_mask lanes_nonzero(lanes value) { return (lane_mask)(value != 0); }
static inline lane_mask lanes_below(lanes a, lanes b) { return (lane_mask)_mm256_cmpgt_epi32(raw(b), raw(a)); }
static inline lanes lanes_select(lane_mask chosen, lanes yes, lanes no) { return (lanes)_mm256_blendv_epi8(raw(no), raw(yes), raw(chosen)); }

static inline lane_mask mask_first(size_t count) { return lanes_below((lanes){0, 1, 2, 3, 4, 5, 6, 7}, lanes_all((uint32_t)count)); }
static inline lane_mask mask_and(lane_mask a, lane_mask b) { return a & b; }
static inline lane_mask mask_but(lane_mask a, lane_mask b) { return a & ~b; }
static inline unsigned mask_bits(lane_mask chosen) { return (unsigned)_mm256_movemask_ps((__m256)chosen); }
static inline size_t mask_count(lane_mask chosen) { return (size_t)__builtin_popcount(mask_bits(chosen)); }

static inline lanes lanes_pack(lanes value, packer packing) { return (lanes)_mm256_permutevar8x32_epi32(raw(value), packing); }

static inline word_table word_table_of(const uint32_t words[8]) { return raw(lanes_load(words)); }
static inline byte_table byte_table_of(const uint8_t bytes[16]) { return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes)); }
static inline lanes lanes_pick(word_table table, lanes index) { return (lanes)_mm256_permutevar8x32_epi32(table, raw(index)); }

static inline lanes bytes_pick(byte_table table, lanes index) { return (lanes)_mm256_shuffle_epi8(table, raw(index)); }
static inline lanes bytes_weigh(lanes bytes, uint32_t weights) { return (lanes)_mm256_maddubs_epi16(raw(lanes_all(weights)), raw(bytes)); }
static inline lanes bytes_count_greater(lanes counts, lanes a, lanes b) { return (lanes)_mm256_sub_epi8(raw(counts), _mm256_cmpgt_epi8(raw(a), raw(b))); }
/* clang-format on */

/* For each mask, the numbers of its lanes in order, a nibble each. This is a table because PEXT,
 * which would compute it, is very slow on older AMD processors. */
#define WITH_LANE(n, rest) ((rest) << 4 | (n))
#define PACKINGS_1(rest) rest, WITH_LANE(0, rest)
#define PACKINGS_2(rest) PACKINGS_1(rest), PACKINGS_1(WITH_LANE(1, rest))
#define PACKINGS_3(rest) PACKINGS_2(rest), PACKINGS_2(WITH_LANE(2, rest))
#define PACKINGS_4(rest) PACKINGS_3(rest), PACKINGS_3(WITH_LANE(3, rest))
#define PACKINGS_5(rest) PACKINGS_4(rest), PACKINGS_4(WITH_LANE(4, rest))
#define PACKINGS_6(rest) PACKINGS_5(rest), PACKINGS_5(WITH_LANE(5, rest))
#define PACKINGS_7(rest) PACKINGS_6(rest), PACKINGS_6(WITH_LANE(6, rest))
static const uint32_t packings[256] = {PACKINGS_7(0U), PACKINGS_7(7U)};

static inline packer packer_for(lane_mask chosen)
{
    return raw(lanes_all(packings[mask_bits(chosen)]) >> (lanes){0, 4, 8, 12, 16, 20, 24, 28});
}

#include "heuristics/grid16/lanes_bytewise.h"

#endif
