/* Natural numbers of any size. Those below 2^64 are held in place and cost no allocation. */
#ifndef FIFTEEN_BASE_BIG_H
#define FIFTEEN_BASE_BIG_H

#include "base/text.h"

/* A zeroed one is the number 0. Only big.c looks inside. */
struct big {
    uint64_t word;
    struct wide *wide; /* NULL exactly when the number fits in the word. */
};

/* Needs no freeing, so a small operand can be written in place: `BIG(5)`. */
#define BIG(value) (&(const struct big){.word = (value)})

/* Leaves 0. */
void big_free(const fifteen_context *context, struct big *number);

static inline bool big_is_word(const struct big *number)
{
    return !number->wide;
}

static inline bool big_is_zero(const struct big *number)
{
    return !number->wide && number->word == 0;
}

/* The number, or UINT64_MAX if it is larger. */
static inline uint64_t big_clamp(const struct big *number)
{
    return number->wide ? UINT64_MAX : number->word;
}

/* Whether a number with this natural logarithm can be held, given the memory. */
bool big_can_hold(double logarithm);

/* Negative, zero or positive as a is less than, equal to or greater than b. */
int big_compare(const struct big *a, const struct big *b);

/* How many binary digits the number has; 0 has none. */
size_t big_bit_length(const struct big *number);
/* The digit that is worth 2^place. */
bool big_bit(const struct big *number, size_t place);

/* Each of these replaces the number in `result`, which may also be an operand. If memory runs out
 * it returns false, sets no error message, and leaves a number that must still be freed. */
bool big_copy(const fifteen_context *context, struct big *result, const struct big *a);
bool big_add(const fifteen_context *context, struct big *result, const struct big *a,
             const struct big *b);
/* b must not be greater than a. */
bool big_subtract(const fifteen_context *context, struct big *result, const struct big *a,
                  const struct big *b);
bool big_multiply(const fifteen_context *context, struct big *result, const struct big *a,
                  const struct big *b);
/* Rounds down. b must not be 0. */
bool big_divide(const fifteen_context *context, struct big *result, const struct big *a,
                const struct big *b);
bool big_remainder(const fifteen_context *context, struct big *result, const struct big *a,
                   const struct big *b);
bool big_xor(const fifteen_context *context, struct big *result, const struct big *a,
             const struct big *b);
/* Rounds down. */
bool big_square_root(const fifteen_context *context, struct big *result, const struct big *a);
/* From `count` digits, the highest first, all of them valid in the base, which is 2 or 10. */
bool big_parse(const fifteen_context *context, struct big *result, const char *digits, size_t count,
               unsigned base);

/* Appends the number in decimal. The time is quadratic in its length. */
void text_append_big(struct text *text, const struct big *number);

#endif
