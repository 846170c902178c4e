#include "algebra/integers.h"

#include "base/big.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Writing in decimal takes quadratic time. */
enum { LARGEST_DECIMAL_FACTORIAL = 10000 };

static void add_term(struct factored *number, struct factored_term term)
{
    if (term.base < 2 || number->failed)
        return;
    struct factored_term *terms = memory_reserve(number->context, number->terms, &number->capacity,
                                                 number->count + 1, sizeof *terms);
    number->failed = !terms;
    if (terms) {
        number->terms = terms;
        terms[number->count++] = term;
    }
}

void factored_times(struct factored *number, uint32_t base, int32_t power)
{
    add_term(number, (struct factored_term){base, false, power});
}

void factored_times_factorial(struct factored *number, uint32_t base, int32_t power)
{
    add_term(number, (struct factored_term){base, base > 2, power});
}

void factored_times_factored(struct factored *number, const struct factored *other, int32_t power)
{
    number->failed |= other->failed;
    for (size_t i = 0; i < other->count; i++) {
        struct factored_term term = other->terms[i];
        term.power *= power;
        add_term(number, term);
    }
}

void factored_clear(struct factored *number)
{
    memory_free(number->context, number->terms);
    *number = (struct factored){.context = number->context};
}

/* Stirling's series. The standard lgamma() is not used, because it writes to a global. */
static double log_factorial(double n)
{
    return n * log(n) - n + log(2 * M_PI * n) / 2 + 1 / (12 * n) - 1 / (360 * pow(n, 3)) +
           1 / (1260 * pow(n, 5));
}

double factored_log(const struct factored *number)
{
    double sum = 0;
    for (size_t i = 0; i < number->count; i++) {
        struct factored_term term = number->terms[i];
        sum += term.power * (term.is_factorial ? log_factorial(term.base) : log(term.base));
    }
    return sum;
}

bool factored_matches(const struct factored *number, double log)
{
    return fabs(factored_log(number) - log) < M_LN2 / 2;
}

/* Sorts factorials before powers, and each kind from the largest base down. */
static int compare_terms(const void *a, const void *b)
{
    const struct factored_term *first = a;
    const struct factored_term *second = b;
    if (first->is_factorial != second->is_factorial)
        return second->is_factorial - first->is_factorial;
    return (first->base < second->base) - (first->base > second->base);
}

static void combine_terms(struct factored *number)
{
    if (number->count > 1)
        qsort(number->terms, number->count, sizeof *number->terms, compare_terms);
    size_t kept = 0;
    for (size_t i = 0; i < number->count; i++) {
        if (kept == 0 || compare_terms(&number->terms[kept - 1], &number->terms[i]) != 0) {
            number->terms[kept++] = number->terms[i];
            continue;
        }
        number->terms[kept - 1].power += number->terms[i].power;
        kept -= number->terms[kept - 1].power == 0;
    }
    number->count = kept;
}

/* Factorises the number: stores the exponent of each prime up to `largest`, in a zeroed array. */
static void find_prime_powers(const struct factored *number, int64_t *powers, uint32_t largest)
{
    for (size_t i = 0; i < number->count; i++)
        if (number->terms[i].is_factorial)
            powers[number->terms[i].base] += number->terms[i].power;
    for (uint32_t n = largest; n > 2; n--)
        powers[n - 1] += powers[n];
    for (size_t i = 0; i < number->count; i++)
        if (!number->terms[i].is_factorial)
            powers[number->terms[i].base] += number->terms[i].power;
    for (uint32_t n = largest; n > 2; n--) {
        for (uint32_t divisor = 2; powers[n] != 0 && divisor <= n / divisor; divisor++) {
            if (n % divisor != 0)
                continue;
            powers[divisor] += powers[n];
            powers[n / divisor] += powers[n];
            powers[n] = 0;
        }
    }
}

static void append_decimal(struct text *text, const struct factored *number)
{
    uint32_t largest = 1;
    for (size_t i = 0; i < number->count; i++)
        largest = number->terms[i].base > largest ? number->terms[i].base : largest;
    int64_t *powers = memory_allocate(text->context, (size_t)largest + 1, sizeof *powers);
    bool done = powers != NULL;
    if (done)
        find_prime_powers(number, powers, largest);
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
static void append_terms(struct text *text, const struct factored *number, int sign,
                         const char *first, const char *between)
{
    for (size_t i = 0; i < number->count; i++) {
        struct factored_term term = number->terms[i];
        if (term.power * sign < 0)
            continue;
        text_printf(text, "%s%u%s", first, term.base, term.is_factorial ? "!" : "");
        if (term.power != sign)
            text_printf(text, "^%d", term.power * sign);
        first = between;
    }
}

void text_append_factored(struct text *text, struct factored *number)
{
    text->failed |= number->failed;
    if (text->failed)
        return;
    combine_terms(number);
    double logarithm = factored_log(number);
    if (logarithm < log_factorial(LARGEST_DECIMAL_FACTORIAL) + 0.01 && big_can_hold(logarithm)) {
        append_decimal(text, number);
    } else {
        append_terms(text, number, 1, "", "*");
        append_terms(text, number, -1, "/", "/");
    }
}
