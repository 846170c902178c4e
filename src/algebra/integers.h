/* Small arithmetic on points and cycle lengths. */
#ifndef FIFTEEN_ALGEBRA_INTEGERS_H
#define FIFTEEN_ALGEBRA_INTEGERS_H

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t gcd(uint32_t a, uint32_t b)
{
    return b == 0 ? a : gcd(b, a % b);
}

static inline bool is_prime(uint32_t number)
{
    for (uint32_t divisor = 2; divisor <= number / divisor; divisor++)
        if (number % divisor == 0)
            return false;
    return number >= 2;
}

/* For qsort(), on uint32_t. */
static inline int compare_points(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

#endif
