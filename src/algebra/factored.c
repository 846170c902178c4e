#include "algebra/factored.h"

#include "base/big.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Writing in decimal takes quadratic time. */
enum { LARGEST_DECIMAL_FACTORIAL = 10000 };

static void add_term(struct amount *amount, struct term term)
{
    if (term.base < 2 || amount->failed)
        return;
    struct term *terms = memory_reserve(amount->context, amount->terms, &amount->capacity,
                                        amount->count + 1, sizeof *terms);
    amount->failed = !terms;
    if (terms) {
        amount->terms = terms;
        terms[amount->count++] = term;
    }
}

void amount_times(struct amount *amount, uint32_t base, int32_t power)
{
    add_term(amount, (struct term){base, false, power});
}

void amount_times_factorial(struct amount *amount, uint32_t base, int32_t power)
{
    add_term(amount, (struct term){base, base > 2, power});
}

void amount_times_amount(struct amount *amount, const struct amount *other, int32_t power)
{
    amount->failed |= other->failed;
    for (size_t i = 0; i < other->count; i++) {
        struct term term = other->terms[i];
        term.power *= power;
        add_term(amount, term);
    }
}

void amount_clear(struct amount *amount)
{
    memory_free(amount->context, amount->terms);
    *amount = (struct amount){.context = amount->context};
}

/* Stirling's series, as lgamma() writes to a global. */
static double log_factorial(double n)
{
    return n * log(n) - n + log(2 * M_PI * n) / 2 + 1 / (12 * n) - 1 / (360 * pow(n, 3)) +
           1 / (1260 * pow(n, 5));
}

double amount_log(const struct amount *amount)
{
    double sum = 0;
    for (size_t i = 0; i < amount->count; i++) {
        struct term term = amount->terms[i];
        sum += term.power * (term.is_factorial ? log_factorial(term.base) : log(term.base));
    }
    return sum;
}

bool amount_matches(const struct amount *amount, double log)
{
    return fabs(amount_log(amount) - log) < M_LN2 / 2;
}

/* Factorials first, and each kind from the largest down. */
static int compare_terms(const void *a, const void *b)
{
    const struct term *first = a;
    const struct term *second = b;
    if (first->is_factorial != second->is_factorial)
        return second->is_factorial - first->is_factorial;
    return (first->base < second->base) - (first->base > second->base);
}

static void gather_terms(struct amount *amount)
{
    if (amount->count > 1)
        qsort(amount->terms, amount->count, sizeof *amount->terms, compare_terms);
    size_t kept = 0;
    for (size_t i = 0; i < amount->count; i++) {
        if (kept == 0 || compare_terms(&amount->terms[kept - 1], &amount->terms[i]) != 0) {
            amount->terms[kept++] = amount->terms[i];
            continue;
        }
        amount->terms[kept - 1].power += amount->terms[i].power;
        kept -= amount->terms[kept - 1].power == 0;
    }
    amount->count = kept;
}

/* Stores the power of each prime up to `largest`, in an array of zeroes. */
static void find_prime_powers(const struct amount *amount, int64_t *powers, uint32_t largest)
{
    for (size_t i = 0; i < amount->count; i++)
        if (amount->terms[i].is_factorial)
            powers[amount->terms[i].base] += amount->terms[i].power;
    for (uint32_t number = largest; number > 2; number--)
        powers[number - 1] += powers[number];
    for (size_t i = 0; i < amount->count; i++)
        if (!amount->terms[i].is_factorial)
            powers[amount->terms[i].base] += amount->terms[i].power;
    for (uint32_t number = largest; number > 2; number--) {
        for (uint32_t divisor = 2; powers[number] != 0 && divisor <= number / divisor; divisor++) {
            if (number % divisor != 0)
                continue;
            powers[divisor] += powers[number];
            powers[number / divisor] += powers[number];
            powers[number] = 0;
        }
    }
}

static void append_decimal(struct text *text, const struct amount *amount)
{
    uint32_t largest = 1;
    for (size_t i = 0; i < amount->count; i++)
        largest = amount->terms[i].base > largest ? amount->terms[i].base : largest;
    int64_t *powers = memory_allocate(text->context, (size_t)largest + 1, sizeof *powers);
    bool done = powers != NULL;
    if (done)
        find_prime_powers(amount, powers, largest);
    struct big value = {.word = 1};
    uint64_t batch = 1;
    for (uint32_t prime = 2; done && prime <= largest; prime++) {
        for (int64_t i = 0; done && i < powers[prime]; i++) {
            if (batch > UINT64_MAX / prime) {
                done = big_multiply(text->context, &value, &value, BIG(batch));
                batch = 1;
            }
            batch *= prime;
        }
    }
    text->failed |= !done || !big_multiply(text->context, &value, &value, BIG(batch));
    text_append_big(text, &value);
    big_free(text->context, &value);
    memory_free(text->context, powers);
}

/* Appends the terms whose powers have this sign, with `first` before the first of them. */
static void append_terms(struct text *text, const struct amount *amount, int sign,
                         const char *first, const char *between)
{
    for (size_t i = 0; i < amount->count; i++) {
        struct term term = amount->terms[i];
        if (term.power * sign < 0)
            continue;
        text_printf(text, "%s%u%s", first, term.base, term.is_factorial ? "!" : "");
        if (term.power != sign)
            text_printf(text, "^%d", term.power * sign);
        first = between;
    }
}

void text_append_amount(struct text *text, struct amount *amount)
{
    text->failed |= amount->failed;
    if (text->failed)
        return;
    gather_terms(amount);
    if (amount_log(amount) < log_factorial(LARGEST_DECIMAL_FACTORIAL) + 0.01) {
        append_decimal(text, amount);
    } else {
        append_terms(text, amount, 1, "", "*");
        append_terms(text, amount, -1, "/", "/");
    }
}
