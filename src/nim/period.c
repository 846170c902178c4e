/* Guy and Smith's theorem: if no move takes more than t stones, s is at least 1, and
 * G(n + p) = G(n) whenever s <= n < 2s + p + t, then that holds for every n from s on. Put another
 * way, the later half of the values, and t/2 more, must have occurred p heaps earlier. Where no
 * move splits a heap, a value depends only on the t before it, so it is enough that those repeat.
 */
#include "nim/period.h"

#include <string.h>

static const uint64_t hash_base = 0x9e3779b97f4a7c15U;

/* How many of the last values must repeat. */
static size_t evidence_needed(const struct takes *takes, size_t count)
{
    for (size_t i = 0; i < takes->count; i++)
        if (takes->list[i].leaves & LEAVES_TWO)
            return (count + takes_most(takes) + 1) / 2;
    return takes_most(takes) + 1;
}

/* The least shift by which the last `length` values occur earlier, after heap 0; or 0. A rolling
 * hash picks out the places that are worth comparing. */
static size_t find_repeat(const uint16_t *values, size_t count, size_t length)
{
    size_t tail = count - length;
    uint64_t wanted = 0;
    uint64_t weight = 1;
    for (size_t heap = count; heap-- > tail; weight *= hash_base)
        wanted = wanted * hash_base + values[heap];
    uint64_t hash = wanted;
    for (size_t first = tail - 1; first > 0; first--) {
        hash = hash * hash_base + (values[first] - weight * values[first + length]);
        if (hash == wanted && memcmp(values + first, values + tail, length * sizeof *values) == 0)
            return tail - first;
    }
    return 0;
}

struct period period_prove(const struct takes *takes, const uint16_t *values, size_t count)
{
    size_t evidence = evidence_needed(takes, count);
    size_t length = evidence < count ? find_repeat(values, count, evidence) : 0;
    if (length == 0)
        return (struct period){0};
    size_t start = count - evidence - length;
    while (start > 0 && values[start - 1] == values[start - 1 + length])
        start--;
    return (struct period){length, start};
}
