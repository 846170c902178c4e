/* A whole number that is kept as a product of powers and factorials, such as 999999!/2. */
#ifndef FIFTEEN_ALGEBRA_FACTORED_H
#define FIFTEEN_ALGEBRA_FACTORED_H

#include "base/text.h"

struct term {
    uint32_t base;
    bool is_factorial;
    int32_t power; /* Negative for a divisor. */
};

/* Start one, at 1, as `struct amount amount = {.context = context}`. A failed allocation is
 * remembered in `failed`. */
struct amount {
    const fifteen_context *context;
    struct term *terms;
    size_t count;
    size_t capacity;
    bool failed;
};

void amount_times(struct amount *amount, uint32_t base, int32_t power);
void amount_times_factorial(struct amount *amount, uint32_t base, int32_t power);
void amount_times_amount(struct amount *amount, const struct amount *other, int32_t power);
/* Frees the terms and leaves 1. */
void amount_clear(struct amount *amount);

/* The natural logarithm, to within a millionth for each term. */
double amount_log(const struct amount *amount);

/* Whether it equals a number, given by its logarithm, when one is known to divide the other. They
 * then differ by a factor of 2 or not at all, so that rounding cannot matter. */
bool amount_matches(const struct amount *amount, double log);

/* Appends it in decimal up to 10000!, and as a formula beyond. Rearranges the terms. */
void text_append_amount(struct text *text, struct amount *amount);

#endif
