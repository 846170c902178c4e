/* Big numbers, against known values and the laws of arithmetic. */
#include "support/support.h"

#include "base/big.h"
#include "base/memory.h"

static void assert_decimal(fifteen_context *context, const struct big *number, const char *wanted)
{
    struct text text = {.context = context};
    text_append_big(&text, number);
    char *string;
    assert_ok(text_finish(&text, &string));
    assert_string_equal(string, wanted);
    memory_free(context, string);
}

/* Zeros are common, so that whole chunks and limbs of them occur. */
static struct big random_number(fifteen_context *context, struct random *random, unsigned base)
{
    char digits[200] = {0};
    size_t count = 1 + random_below(random, random_below(random, 2) ? 24 : sizeof digits - 1);
    bool sparse = random_below(random, 2);
    for (size_t i = 0; i < count; i++)
        digits[i] = (char)('0' + (sparse && i % 41 ? 0 : random_below(random, base)));
    digits[0] = '1';
    struct big number = {0};
    assert_true(big_parse(context, &number, digits, count, base));
    if (base == 10) {
        assert_decimal(context, &number, digits);
        return number;
    }
    assert_int_equal(big_bit_length(&number), count);
    for (size_t place = 0; place < count + 70; place++)
        assert_int_equal(big_bit(&number, place),
                         place < count && digits[count - 1 - place] == '1');
    return number;
}

static void factorials_grow_and_shrink(void **state)
{
    struct big number = {0};
    assert_decimal(*state, &number, "0");
    assert_true(big_copy(*state, &number, BIG(1)));
    for (uint64_t factor = 2; factor <= 40; factor++)
        assert_true(big_multiply(*state, &number, &number, BIG(factor)));
    assert_decimal(*state, &number, "815915283247897734345611269596115894272000000000");
    for (uint64_t factor = 40; factor > 5; factor--)
        assert_true(big_divide(*state, &number, &number, BIG(factor)));
    assert_int_equal(big_clamp(&number), 120);
}

static void the_edge_of_a_word_is_crossed_both_ways(void **state)
{
    struct big number = {0};
    assert_true(big_add(*state, &number, BIG(UINT64_MAX), BIG(1)));
    assert_false(big_is_word(&number));
    assert_decimal(*state, &number, "18446744073709551616");
    assert_true(big_subtract(*state, &number, &number, BIG(1)));
    assert_true(big_is_word(&number));
    assert_decimal(*state, &number, "18446744073709551615");
}

static void operations_undo_each_other(void **state)
{
    fifteen_context *context = *state;
    struct random random = {1};
    for (int round = 0; round < 2000; round++) {
        struct big a = random_number(context, &random, 10);
        struct big b = random_number(context, &random, round % 2 ? 2 : 10);
        struct big x = {0};
        struct big y = {0};
        assert_true(big_divide(context, &x, &a, &b) && big_remainder(context, &y, &a, &b));
        assert_true(big_compare(&y, &b) < 0);
        assert_true(big_multiply(context, &x, &x, &b) && big_add(context, &x, &x, &y));
        assert_int_equal(big_compare(&x, &a), 0);

        assert_true(big_xor(context, &x, &a, &b) && big_xor(context, &x, &x, &a));
        assert_int_equal(big_compare(&x, &b), 0);

        assert_true(big_multiply(context, &x, &a, &a) && big_square_root(context, &y, &x));
        assert_int_equal(big_compare(&y, &a), 0);
        assert_true(big_subtract(context, &x, &x, BIG(1)) && big_square_root(context, &y, &x));
        assert_true(big_subtract(context, &y, &a, &y));
        assert_int_equal(big_clamp(&y), 1);

        big_free(context, &a);
        big_free(context, &b);
        big_free(context, &x);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(factorials_grow_and_shrink),
        cmocka_unit_test(the_edge_of_a_word_is_crossed_both_ways),
        cmocka_unit_test(operations_undo_each_other),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
