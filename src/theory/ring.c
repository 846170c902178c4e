#include "theory/ring.h"

#include "base/memory.h"

enum { MODULUS = 2147483647, BASE = 1103515245 };

/* Both lists look for their least rotation. Where two tries differ, the greater cannot be it, nor
 * can any that begins inside the part that matched. */
bool ring_equal(const uint32_t *a, const uint32_t *b, uint32_t size)
{
    uint32_t i = 0;
    uint32_t j = 0;
    uint32_t matched = 0;
    while (i < size && j < size && matched < size) {
        uint32_t ours = a[(i + matched) % size];
        uint32_t theirs = b[(j + matched) % size];
        matched++;
        if (ours != theirs) {
            *(ours > theirs ? &i : &j) += matched;
            matched = 0;
        }
    }
    return matched == size;
}

static uint32_t extend(uint32_t hash, uint32_t tile)
{
    return (uint32_t)(((uint64_t)hash * BASE + tile) % MODULUS);
}

bool ring_index_create(const fifteen_context *context, const uint32_t *a, const uint32_t *b,
                       uint32_t size, struct ring_index *index)
{
    size_t stride = (size_t)size + 1;
    uint32_t *words = memory_allocate(context, 4 * stride, sizeof *words);
    if (!words)
        return false;
    *index = (struct ring_index){context, size, words, words + stride, words + 2 * stride};
    index->powers[0] = 1;
    for (uint32_t i = 0; i < size; i++) {
        index->powers[i + 1] = extend(index->powers[i], 0);
        index->fixed[i + 1] = extend(index->fixed[i], a[i]);
    }
    for (uint32_t i = 0; i < 2 * size; i++)
        index->turned[i + 1] = extend(index->turned[i], b[i % size]);
    return true;
}

void ring_index_free(struct ring_index *index)
{
    memory_free(index->context, index->powers);
}

static uint64_t hash_of(const struct ring_index *index, const uint32_t *prefixes, uint32_t length)
{
    return (prefixes[length] + (uint64_t)(MODULUS - prefixes[0]) * index->powers[length]) % MODULUS;
}

static bool agree(const struct ring_index *index, uint32_t turn, uint32_t from, uint32_t length)
{
    return length <= index->size - from && hash_of(index, index->fixed + from, length) ==
                                               hash_of(index, index->turned + from + turn, length);
}

uint32_t ring_next_difference(const struct ring_index *index, uint32_t turn, uint32_t from)
{
    uint32_t stride = 1;
    for (; agree(index, turn, from, stride); stride *= 2)
        from += stride;
    while ((stride /= 2) > 0)
        if (agree(index, turn, from, stride))
            from += stride;
    return from;
}
