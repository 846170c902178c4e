/* Without LibTomMath there are only the numbers below 2^64. A larger result fails, as it would
 * elsewhere if there were no memory for it. */
#include "base/big.h"

void big_free(const fifteen_context *context, struct big *number)
{
    (void)context;
    *number = (struct big){0};
}

static bool store(const fifteen_context *context, struct big *result, uint64_t word)
{
    (void)context;
    *result = (struct big){.word = word};
    return true;
}

bool big_can_hold(double logarithm)
{
    return logarithm < 44.36; /* Just under the logarithm of 2^64. */
}

int big_compare(const struct big *a, const struct big *b)
{
    return (a->word > b->word) - (a->word < b->word);
}

size_t big_bit_length(const struct big *number)
{
    return number->word ? (size_t)(64 - __builtin_clzll(number->word)) : 0;
}

bool big_bit(const struct big *number, size_t place)
{
    return place < 64 && (number->word >> place & 1);
}

bool big_copy(const fifteen_context *context, struct big *result, const struct big *a)
{
    return store(context, result, a->word);
}

bool big_add(const fifteen_context *context, struct big *result, const struct big *a,
             const struct big *b)
{
    uint64_t sum;
    return !__builtin_add_overflow(a->word, b->word, &sum) && store(context, result, sum);
}

bool big_subtract(const fifteen_context *context, struct big *result, const struct big *a,
                  const struct big *b)
{
    return store(context, result, a->word - b->word);
}

bool big_multiply(const fifteen_context *context, struct big *result, const struct big *a,
                  const struct big *b)
{
    uint64_t product;
    return !__builtin_mul_overflow(a->word, b->word, &product) && store(context, result, product);
}

bool big_divide(const fifteen_context *context, struct big *result, const struct big *a,
                const struct big *b)
{
    return store(context, result, a->word / b->word);
}

bool big_remainder(const fifteen_context *context, struct big *result, const struct big *a,
                   const struct big *b)
{
    return store(context, result, a->word % b->word);
}

bool big_xor(const fifteen_context *context, struct big *result, const struct big *a,
             const struct big *b)
{
    return store(context, result, a->word ^ b->word);
}

bool big_square_root(const fifteen_context *context, struct big *result, const struct big *a)
{
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 31; bit > 0; bit >>= 1)
        if ((root | bit) * (root | bit) <= a->word)
            root |= bit;
    return store(context, result, root);
}

bool big_parse(const fifteen_context *context, struct big *result, const char *digits, size_t count,
               unsigned base)
{
    struct big number = {0};
    for (size_t i = 0; i < count; i++)
        if (!big_multiply(context, &number, &number, BIG(base)) ||
            !big_add(context, &number, &number, BIG((unsigned)(digits[i] - '0'))))
            return false;
    return big_copy(context, result, &number);
}

void text_append_big(struct text *text, const struct big *number)
{
    text_append_number(text, number->word);
}
