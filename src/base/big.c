/* LibTomMath does the arithmetic past 64 bits. Its scratch space comes from malloc, but every
 * number that outlives a call is kept, at its exact size, in the context's memory. */
#include "base/big.h"

#include "base/memory.h"

#include <string.h>
#include <tommath.h>

enum {
    LIMB_BITS = MP_DIGIT_BIT,
    LIMBS_IN_WORD = (64 + LIMB_BITS - 1) / LIMB_BITS,
    DECIMALS_IN_LIMB = LIMB_BITS * 3 / 10,
    DECIMALS_IN_WORD = 19,
};

struct wide {
    int count;
    mp_digit limbs[];
};

/* Room for a word in the form that LibTomMath reads. */
struct limb_view {
    mp_int number;
    mp_digit limbs[LIMBS_IN_WORD];
};

typedef mp_err (*operation)(const mp_int *a, const mp_int *b, mp_int *result);

static const mp_int *view_of(const struct big *number, struct limb_view *view)
{
    int count = number->wide ? number->wide->count : 0;
    for (uint64_t rest = number->wide ? 0 : number->word; rest > 0; rest >>= LIMB_BITS)
        view->limbs[count++] = (mp_digit)rest & MP_MASK;
    if (count == 0)
        view->limbs[0] = 0;
    mp_digit *limbs = number->wide ? number->wide->limbs : view->limbs;
    view->number = (mp_int){.used = count, .alloc = count, .sign = MP_ZPOS, .dp = limbs};
    return &view->number;
}

void big_free(const fifteen_context *context, struct big *number)
{
    memory_free(context, number->wide);
    *number = (struct big){0};
}

static bool set_word(const fifteen_context *context, struct big *result, uint64_t word)
{
    big_free(context, result);
    result->word = word;
    return true;
}

static bool set_limbs(const fifteen_context *context, struct big *result, const mp_int *value)
{
    if (mp_count_bits(value) <= 64)
        return set_word(context, result, mp_get_mag_u64(value));
    size_t bytes = (size_t)value->used * sizeof(mp_digit);
    struct wide *wide = memory_allocate(context, 1, sizeof *wide + bytes);
    if (!wide)
        return false;
    wide->count = value->used;
    memcpy(wide->limbs, value->dp, bytes);
    big_free(context, result);
    result->wide = wide;
    return true;
}

static bool compute(const fifteen_context *context, struct big *result, const struct big *a,
                    const struct big *b, operation operate)
{
    mp_int value;
    if (mp_init(&value) != MP_OKAY)
        return false;
    struct limb_view views[2];
    bool done = operate(view_of(a, &views[0]), view_of(b, &views[1]), &value) == MP_OKAY &&
                set_limbs(context, result, &value);
    mp_clear(&value);
    return done;
}

static bool are_words(const struct big *a, const struct big *b)
{
    return !a->wide && !b->wide;
}

bool big_can_hold(double logarithm)
{
    (void)logarithm;
    return true;
}

int big_compare(const struct big *a, const struct big *b)
{
    if (are_words(a, b))
        return (a->word > b->word) - (a->word < b->word);
    struct limb_view views[2];
    return mp_cmp_mag(view_of(a, &views[0]), view_of(b, &views[1]));
}

size_t big_bit_length(const struct big *number)
{
    struct limb_view view;
    if (number->wide)
        return (size_t)mp_count_bits(view_of(number, &view));
    return number->word ? (size_t)(64 - __builtin_clzll(number->word)) : 0;
}

bool big_bit(const struct big *number, size_t place)
{
    const struct wide *wide = number->wide;
    if (!wide)
        return place < 64 && (number->word >> place & 1);
    return place / LIMB_BITS < (size_t)wide->count &&
           (wide->limbs[place / LIMB_BITS] >> place % LIMB_BITS & 1);
}

bool big_copy(const fifteen_context *context, struct big *result, const struct big *a)
{
    struct limb_view view;
    return a->wide ? set_limbs(context, result, view_of(a, &view))
                   : set_word(context, result, a->word);
}

bool big_add(const fifteen_context *context, struct big *result, const struct big *a,
             const struct big *b)
{
    uint64_t sum;
    if (are_words(a, b) && !__builtin_add_overflow(a->word, b->word, &sum))
        return set_word(context, result, sum);
    return compute(context, result, a, b, mp_add);
}

bool big_subtract(const fifteen_context *context, struct big *result, const struct big *a,
                  const struct big *b)
{
    return are_words(a, b) ? set_word(context, result, a->word - b->word)
                           : compute(context, result, a, b, mp_sub);
}

bool big_multiply(const fifteen_context *context, struct big *result, const struct big *a,
                  const struct big *b)
{
    uint64_t product;
    if (are_words(a, b) && !__builtin_mul_overflow(a->word, b->word, &product))
        return set_word(context, result, product);
    return compute(context, result, a, b, mp_mul);
}

static bool is_limb(const mp_int *number)
{
    return number->used == 1;
}

static mp_err find_quotient(const mp_int *a, const mp_int *b, mp_int *result)
{
    return is_limb(b) ? mp_div_d(a, b->dp[0], result, NULL) : mp_div(a, b, result, NULL);
}

bool big_divide(const fifteen_context *context, struct big *result, const struct big *a,
                const struct big *b)
{
    return are_words(a, b) ? set_word(context, result, a->word / b->word)
                           : compute(context, result, a, b, find_quotient);
}

static mp_err find_remainder(const mp_int *a, const mp_int *b, mp_int *result)
{
    if (!is_limb(b))
        return mp_mod(a, b, result);
    mp_digit remainder = 0;
    mp_err error = mp_div_d(a, b->dp[0], NULL, &remainder);
    mp_set(result, remainder);
    return error;
}

bool big_remainder(const fifteen_context *context, struct big *result, const struct big *a,
                   const struct big *b)
{
    return are_words(a, b) ? set_word(context, result, a->word % b->word)
                           : compute(context, result, a, b, find_remainder);
}

bool big_xor(const fifteen_context *context, struct big *result, const struct big *a,
             const struct big *b)
{
    return are_words(a, b) ? set_word(context, result, a->word ^ b->word)
                           : compute(context, result, a, b, mp_xor);
}

static mp_err find_square_root(const mp_int *a, const mp_int *unused, mp_int *result)
{
    (void)unused;
    return mp_sqrt(a, result);
}

bool big_square_root(const fifteen_context *context, struct big *result, const struct big *a)
{
    return compute(context, result, a, a, find_square_root);
}

static uint64_t parse_word(const char *digits, size_t count, unsigned base)
{
    uint64_t word = 0;
    for (size_t i = 0; i < count; i++)
        word = word * base + (unsigned)(digits[i] - '0');
    return word;
}

static mp_digit decimal_radix(void)
{
    mp_digit power = 1;
    for (int i = 0; i < DECIMALS_IN_LIMB; i++)
        power *= 10;
    return power;
}

/* LibTomMath's own conversions make a pass over the number for each digit; these make one for each
 * limb's worth. */
static bool parse_decimal(mp_int *value, const char *digits, size_t count)
{
    size_t next = count % DECIMALS_IN_LIMB;
    mp_set(value, (mp_digit)parse_word(digits, next, 10));
    for (; next < count; next += DECIMALS_IN_LIMB) {
        mp_digit chunk = (mp_digit)parse_word(digits + next, DECIMALS_IN_LIMB, 10);
        if (mp_mul_d(value, decimal_radix(), value) != MP_OKAY ||
            mp_add_d(value, chunk, value) != MP_OKAY)
            return false;
    }
    return true;
}

static bool parse_binary(mp_int *value, const char *digits, size_t count)
{
    if (mp_grow(value, (int)(count / LIMB_BITS + 1)) != MP_OKAY)
        return false;
    while (count > 0) {
        size_t length = count < LIMB_BITS ? count : LIMB_BITS;
        count -= length;
        value->dp[value->used++] = (mp_digit)parse_word(digits + count, length, 2);
    }
    mp_clamp(value);
    return true;
}

bool big_parse(const fifteen_context *context, struct big *result, const char *digits, size_t count,
               unsigned base)
{
    if (count <= (base == 2 ? 64 : DECIMALS_IN_WORD))
        return set_word(context, result, parse_word(digits, count, base));
    mp_int value;
    if (mp_init(&value) != MP_OKAY)
        return false;
    bool done = (base == 2 ? parse_binary : parse_decimal)(&value, digits, count) &&
                set_limbs(context, result, &value);
    mp_clear(&value);
    return done;
}

/* Writes backwards from `end`, and returns the first digit, or NULL. */
static char *format_decimal(const mp_int *number, char *end)
{
    mp_int rest;
    if (mp_init_copy(&rest, number) != MP_OKAY)
        return NULL;
    mp_digit chunk;
    while (!mp_iszero(&rest) && mp_div_d(&rest, decimal_radix(), &rest, &chunk) == MP_OKAY)
        for (int i = 0; i < DECIMALS_IN_LIMB && (chunk > 0 || !mp_iszero(&rest)); i++, chunk /= 10)
            *--end = (char)('0' + chunk % 10);
    bool done = mp_iszero(&rest);
    mp_clear(&rest);
    return done ? end : NULL;
}

void text_append_big(struct text *text, const struct big *number)
{
    if (!number->wide) {
        text_append_number(text, number->word);
        return;
    }
    size_t room = big_bit_length(number) / 3 + 1;
    char *digits = memory_allocate(text->context, room, 1);
    struct limb_view view;
    const char *first = digits ? format_decimal(view_of(number, &view), digits + room) : NULL;
    if (first)
        text_append(text, first, (size_t)(digits + room - first));
    else
        text->failed = true;
    memory_free(text->context, digits);
}
