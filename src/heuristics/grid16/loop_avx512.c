/* The grid16 loop in AVX-512, with sixteen lanes. loop_portable.c specifies the operations. */
#include "heuristics/grid16/grid16.h"

#ifdef __x86_64__

#include <immintrin.h>

enum { LANES = 16 };

typedef uint32_t lanes __attribute__((vector_size(64)));
typedef __mmask16 lane_mask;
typedef lane_mask packer;
typedef __m512i word_table;
typedef __m512i byte_table;

/* clang-format off */
static inline __m512i raw(lanes value) { return (__m512i)value; }

static inline lanes lanes_all(uint32_t word) { return (lanes)_mm512_set1_epi32((int)word); }
static inline lanes lanes_load(const uint32_t *words) { return (lanes)_mm512_loadu_si512(words); }
static inline void lanes_store(uint32_t *words, lanes value) { _mm512_storeu_si512(words, raw(value)); }
static inline lanes lanes_min(lanes a, lanes b) { return (lanes)_mm512_min_epu32(raw(a), raw(b)); }

static inline lane_mask lanes_nonzero(lanes value) { return _mm512_test_epi32_mask(raw(value), raw(value)); }
static inline lane_mask lanes_below(lanes a, lanes b) { return _mm512_cmplt_epi32_mask(raw(a), raw(b)); }
static inline lanes lanes_select(lane_mask chosen, lanes yes, lanes no) { return (lanes)_mm512_mask_blend_epi32(chosen, raw(no), raw(yes)); }

static inline lane_mask mask_first(size_t count) { return (lane_mask)_bzhi_u32(0xffff, count < LANES ? (unsigned)count : LANES); }
static inline lane_mask mask_and(lane_mask a, lane_mask b) { return _kand_mask16(a, b); }
static inline lane_mask mask_but(lane_mask a, lane_mask b) { return _kandn_mask16(b, a); }
static inline unsigned mask_bits(lane_mask chosen) { return chosen; }
static inline size_t mask_count(lane_mask chosen) { return (size_t)__builtin_popcount(chosen); }

static inline packer packer_for(lane_mask chosen) { return chosen; }
static inline lanes lanes_pack(lanes value, packer packing) { return (lanes)_mm512_mask_compress_epi32(raw(value), packing, raw(value)); }

static inline word_table word_table_of(const uint32_t words[8]) { return _mm512_maskz_loadu_epi32(0xff, words); }
static inline byte_table byte_table_of(const uint8_t bytes[16]) { return _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)bytes)); }
static inline lanes lanes_pick(word_table table, lanes index) { return (lanes)_mm512_permutexvar_epi32(raw(index), table); }

static inline lanes bytes_pick(byte_table table, lanes index) { return (lanes)_mm512_shuffle_epi8(table, raw(index)); }
static inline lanes bytes_weigh(lanes bytes, uint32_t weights) { return (lanes)_mm512_maddubs_epi16(raw(lanes_all(weights)), raw(bytes)); }
/* clang-format on */

static inline lanes bytes_count_greater(lanes counts, lanes a, lanes b)
{
    return (lanes)_mm512_mask_add_epi8(raw(counts), _mm512_cmpgt_epi8_mask(raw(a), raw(b)),
                                       raw(counts), _mm512_set1_epi8(1));
}

#include "heuristics/grid16/lanes_bytewise.h"

#include "heuristics/grid16/best_first.h"
#include "heuristics/grid16/loop.h"

void grid16_loop_avx512(const struct grid16_kernel *grid16, struct dfs *dfs)
{
    run_loop(grid16, dfs);
}

enum iteration_end grid16_best_first_avx512(const struct grid16_kernel *grid16, struct dfs *dfs)
{
    return run_best_first(grid16, dfs);
}

#endif
