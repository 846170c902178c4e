/* The network on 32 channels at a time. */
#include "beam/grid/network.h"

#ifdef __x86_64__

#include <immintrin.h>

enum { LANES = 32 };
typedef uint8_t bytes __attribute__((vector_size(LANES)));
typedef int16_t shorts __attribute__((vector_size(LANES)));

static inline shorts respond(bytes sums)
{
    __m256i zero = _mm256_setzero_si256();
    return (shorts)_mm256_sad_epu8(_mm256_max_epi8((__m256i)sums, zero), zero);
}

static inline int32_t weigh(shorts responses, shorts outputs)
{
    /* Only the first short of each four is ever set, so the odd products are 0. */
    __m256i products = _mm256_madd_epi16((__m256i)responses, (__m256i)outputs);
    __m128i halves =
        _mm_add_epi32(_mm256_castsi256_si128(products), _mm256_extracti128_si256(products, 1));
    return _mm_cvtsi128_si32(halves) + _mm_extract_epi32(halves, 2);
}

#include "beam/grid/network_kernel.h"

void network_changes_avx2(const struct network *network, const struct surroundings *around,
                          int32_t changes[DIRECTIONS])
{
    network_changes(network, around, changes);
}

#endif
