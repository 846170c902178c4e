/* SplitMix64: a small generator that gives the same numbers on every platform. */
#ifndef FIFTEEN_BASE_RANDOM_H
#define FIFTEEN_BASE_RANDOM_H

#include <stdint.h>

/* Any value of `state` is a good seed. */
struct random {
    uint64_t state;
};

static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

static inline uint64_t random_next(struct random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return random_mix(random->state);
}

/* Exactly uniform on 0 to bound - 1: draws that would favour small results are thrown away. */
static inline uint32_t random_below(struct random *random, uint32_t bound)
{
    uint32_t unfair = (0U - bound) % bound;
    for (;;) {
        uint64_t scaled = (random_next(random) >> 32) * bound;
        if ((uint32_t)scaled >= unfair)
            return (uint32_t)(scaled >> 32);
    }
}

#endif
