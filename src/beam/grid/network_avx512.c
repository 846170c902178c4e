/* The network on 64 channels at a time. */
#include "beam/grid/network.h"

#ifdef __x86_64__

#include <immintrin.h>

enum { LANES = 64 };
typedef uint8_t bytes __attribute__((vector_size(LANES)));
typedef int16_t shorts __attribute__((vector_size(LANES)));

static inline shorts respond(bytes sums)
{
    __m512i zero = _mm512_setzero_si512();
    return (shorts)_mm512_sad_epu8(_mm512_max_epi8((__m512i)sums, zero), zero);
}

static inline int32_t weigh(shorts responses, shorts outputs)
{
    return _mm512_reduce_add_epi32(_mm512_madd_epi16((__m512i)responses, (__m512i)outputs));
}

#include "beam/grid/network_kernel.h"

void network_changes_avx512(const struct network *network, const struct surroundings *around,
                            int32_t changes[DIRECTIONS])
{
    network_changes(network, around, changes);
}

#endif
