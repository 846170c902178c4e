/* The random choices that scrambles make. A seed must give the same boards in every release, so
 * nothing in this folder may change what is drawn, or in what order. */
#ifndef FIFTEEN_SCRAMBLE_DRAW_H
#define FIFTEEN_SCRAMBLE_DRAW_H

#include "base/random.h"

#include <stdbool.h>

/* Each board has a generator of its own, seeded with output number `index` of the seed's. */
static inline struct random draw_generator(uint64_t seed, uint64_t index)
{
    struct random seeds = {seed + index * 0x9e3779b97f4a7c15U};
    return (struct random){random_next(&seeds)};
}

/* Exactly uniform below a bound that may not fit in 32 bits. */
static inline uint64_t draw_below_wide(struct random *random, uint64_t bound)
{
    for (;;) {
        uint64_t value = random_next(random);
        if (value >= (0U - bound) % bound)
            return value % bound;
    }
}

static inline void list_swap(uint32_t *list, uint32_t a, uint32_t b)
{
    uint32_t held = list[a];
    list[a] = list[b];
    list[b] = held;
}

/* A partial Fisher-Yates shuffle: brings `count` random items to the front of the list, in random
 * order. Returns whether that took an odd number of swaps. */
static inline bool draw_sample(struct random *random, uint32_t *list, uint32_t size, uint32_t count)
{
    bool odd = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ahead = random_below(random, size - i);
        list_swap(list, i, i + ahead);
        odd ^= ahead > 0;
    }
    return odd;
}

static inline bool draw_shuffle(struct random *random, uint32_t *list, uint32_t size)
{
    return size > 1 && draw_sample(random, list, size, size - 1);
}

#endif
