/* Dividing Grundy values into rare and common, so that two common ones have a rare nim-sum. */
#ifndef FIFTEEN_NIM_RARITY_H
#define FIFTEEN_NIM_RARITY_H

#include "nim/takes.h"

#include <fifteen/context.h>

/* A value is common if it has an odd number of the mask's bits. In some games the pattern flips
 * from one heap to the next, so the heap's parity may count as one more bit. A zeroed rarity calls
 * everything rare. */
struct rarity {
    unsigned mask;
    unsigned alternates; /* 1 or 0. */
    unsigned phase;      /* The parity of the stones that a split takes, if it alternates. */
};

static inline bool rarity_is_common(struct rarity rarity, unsigned value, size_t heap)
{
    return ((unsigned)__builtin_parity(value & rarity.mask) ^
            ((heap ^ rarity.phase) & rarity.alternates)) != 0;
}

/* Finds the rarity under which the fewest of the heaps are rare, or a zeroed one if too many still
 * are. `range` is a power of two above all the values. Returns false if memory ran out. */
bool rarity_choose(const fifteen_context *context, const struct takes *takes,
                   const uint16_t *values, size_t count, size_t range, struct rarity *rarity);

#endif
