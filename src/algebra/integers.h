/* Whole numbers: small arithmetic on points and cycle lengths, and huge numbers kept as products.
 */
#ifndef FIFTEEN_ALGEBRA_INTEGERS_H
#define FIFTEEN_ALGEBRA_INTEGERS_H

#include "base/text.h"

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

/* A whole number kept as a product of powers and factorials, such as 999999!/2, so that the order
 * of a huge group costs nothing until it is written. */

struct factored_term {
    uint32_t base;
    bool is_factorial;
    int32_t power; /* Negative for a divisor. */
};

/* Start one, at 1, as `struct factored number = {.context = context}`. A failed allocation is
 * remembered in `failed`. */
struct factored {
    const fifteen_context *context;
    struct factored_term *terms;
    size_t count;
    size_t capacity;
    bool failed;
};

void factored_times(struct factored *number, uint32_t base, int32_t power);
void factored_times_factorial(struct factored *number, uint32_t base, int32_t power);
void factored_times_factored(struct factored *number, const struct factored *other, int32_t power);
/* Frees the terms and leaves 1. */
void factored_clear(struct factored *number);

/* The natural logarithm, to within a millionth for each term. */
double factored_log(const struct factored *number);

/* Whether it equals the number with that logarithm, when one of them is known to divide the other.
 * They are then equal or differ by a factor of at least 2, so rounding cannot matter. */
bool factored_matches(const struct factored *number, double log);

/* Appends it in decimal up to 10000!, and as a formula beyond. Rearranges the terms. */
void text_append_factored(struct text *text, struct factored *number);

#endif
