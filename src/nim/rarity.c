#include "nim/rarity.h"

#include "base/memory.h"

/* Walsh and Hadamard's transform turns a histogram into, for every mask at once, the number of
 * entries with an even number of its bits less the number with an odd number. */
static void transform(int64_t *counts, size_t size)
{
    for (size_t bit = 1; bit < size; bit *= 2)
        for (size_t i = 0; i < size; i++)
            if (!(i & bit)) {
                int64_t with_bit = counts[i | bit];
                counts[i | bit] = counts[i] - with_bit;
                counts[i] += with_bit;
            }
}

bool rarity_choose(const fifteen_context *context, const struct takes *takes,
                   const uint16_t *values, size_t count, size_t range, struct rarity *rarity)
{
    /* An alternating pattern survives a split only if all splits take alike in parity. */
    bool splits_take[2] = {false, false};
    for (size_t i = 0; i < takes->count; i++)
        if (takes->list[i].leaves & LEAVES_TWO)
            splits_take[takes->list[i].stones % 2] = true;
    unsigned phase = splits_take[1];
    size_t masks = splits_take[0] && splits_take[1] ? range : 2 * range;

    int64_t *excess = memory_allocate(context, 2 * range, sizeof *excess);
    if (!excess)
        return false;
    for (size_t heap = 1; heap < count; heap++)
        excess[values[heap] + ((heap ^ phase) & 1) * range]++;
    transform(excess, 2 * range);
    size_t best = 0;
    for (size_t mask = 1; mask < masks; mask++)
        if (excess[mask] < excess[best])
            best = mask;

    /* With over a third of the heaps rare, it is as quick to try every split. */
    bool worthwhile = -excess[best] > (int64_t)count / 3;
    *rarity = worthwhile ? (struct rarity){(unsigned)(best & (range - 1)), best >= range, phase}
                         : (struct rarity){0};
    memory_free(context, excess);
    return true;
}
