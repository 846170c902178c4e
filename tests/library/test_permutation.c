/* Products of permutations as people write them, and their factors. */
#include "support/families.h"
#include "support/ration.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fifteen_permutation *parsed(fifteen_context *context, const char *text,
                                   fifteen_product_direction direction)
{
    fifteen_permutation *permutation;
    if (fifteen_permutation_parse(context, text, strlen(text), direction, &permutation) !=
        FIFTEEN_OK)
        fail_msg("%s: %s", text, fifteen_context_error(context));
    return permutation;
}

static void assert_form(fifteen_context *context, const char *text,
                        fifteen_product_direction direction, fifteen_form form,
                        const char *expected)
{
    fifteen_permutation *permutation = parsed(context, text, direction);
    char *written;
    assert_ok(fifteen_permutation_format(permutation, form, direction, &written));
    if (strcmp(written, expected) != 0)
        fail_msg("%s gave %s, not %s", text, written, expected);
    fifteen_text_free(context, written);
    fifteen_permutation_free(permutation);
}

static void products_are_worked_out_in_either_direction(void **state)
{
    static const char *const cases[][3] = {
        {"(1 2)(2 3)", "(1 2 3)", "(1 3 2)"},
        {"(1,2) * (2, 3)", "(1 2 3)", "(1 3 2)"},
        {"(12)\u2218(23)", "(1 2 3)", "(1 3 2)"},
        {"\ufeff[2 1] [1,3,2]\r\n", "(1 2 3)", "(1 3 2)"},
        {"((1 2)(2 3))^2", "(1 3 2)", "(1 2 3)"},
        {"(1 2 3)^((1 4)(4 5))", "(2 3 4)", "(2 3 5)"},
        {"(6 1 5)(3 2)(4)", "(1 5 6)(2 3)", NULL},
        {"(1 2)(3 4)^2", "(1 2)", NULL},
        {"(1 2 3 4 5 6)^-4", "(1 3 5)(2 4 6)", NULL},
        {"(1 2 3)^{-1}", "(1 3 2)", NULL},
        {"(1 2 3)^(\u22121)", "(1 3 2)", NULL},
        {"(1 2 3)\u207b\u00b9", "(1 3 2)", NULL},
        {"(1 2 3)**999999999999999998", "(1 3 2)", NULL},
        {"(1 2 3)^0 e () id", "()", NULL},
        {"(11 15 12)^(6 10 14 15 12 8 7)", "(8 11 12)", NULL},
        {"(1 2 3)^(3 4) * (5 6)", "(1 2 4)(5 6)", NULL},
        {"(1 2)(10)(12)", "(1 2)", NULL},
        {"4, 3, 2, 1, 5", "(1 4)(2 3)", NULL},
        {"231", "(1 2 3)", NULL},
        {"(1000000 1)", "(1 1000000)", NULL},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_form(*state, cases[i][0], FIFTEEN_PRODUCT_RIGHT_TO_LEFT, FIFTEEN_FORM_CYCLES,
                    cases[i][1]);
        assert_form(*state, cases[i][0], FIFTEEN_PRODUCT_LEFT_TO_RIGHT, FIFTEEN_FORM_CYCLES,
                    cases[i][cases[i][2] ? 2 : 1]);
    }
}

static void an_error_gives_its_position(void **state)
{
    static const char *const cases[][2] = {
        {"(1 2 3 2)", "position 8: the point 2 is repeated"},
        {"(12)\u2218(343)", "position 9: the point 3 is repeated"},
        {"(1 2)(3 4", "position 6: this \"(\" is never closed"},
        {"(1 2 (3 4)", "position 1: this \"(\" is never closed"},
        {"[2 1", "position 1: this \"[\" is never closed"},
        {"(1 2))", "position 6: this \")\" closes nothing"},
        {"(1 2]", "position 5: expected \")\""},
        {"(0 1)", "position 2: points are numbered from 1"},
        {"(1,,2)", "position 4: expected a point after the comma"},
        {"(1 2)^", "position 7: expected a power"},
        {"[2 5 1]", "3 is missing"},
        {"(1 2)(34)", "position 7: this could be a fixed point or a cycle"},
        {"(1 2)^(1 3)(2 4)", "position 12: this could belong to the conjugation"},
        {"(1 1000001)", "position 4: this point is past the limit"},
        {"(1 2)^1000000000000000000", "past the limit of 18 digits"},
        {"(((((((((((((((((((((1 2)))))))))))))))))))))", "nested past the limit of 20"},
        {"(1 2)'''''''''''", "past the limit of 10 powers"},
        {"", "the text ends"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fifteen_permutation *permutation;
        assert_int_equal(fifteen_permutation_parse(*state, cases[i][0], strlen(cases[i][0]),
                                                   FIFTEEN_PRODUCT_RIGHT_TO_LEFT, &permutation),
                         strstr(cases[i][1], "limit") ? FIFTEEN_UNSUPPORTED : FIFTEEN_BAD_INPUT);
        if (permutation || !strstr(fifteen_context_error(*state), cases[i][1]))
            fail_msg("%s: %s", cases[i][0], fifteen_context_error(*state));
    }
    fifteen_permutation *permutation;
    assert_int_equal(fifteen_permutation_create(*state, (uint32_t[]){1, 1}, 2, &permutation),
                     FIFTEEN_BAD_INPUT);
    assert_int_equal(fifteen_permutation_create(*state, (uint32_t[]){2, 0}, 2, &permutation),
                     FIFTEEN_BAD_INPUT);
}

static void an_order_may_pass_64_bits(void **state)
{
    static const uint32_t lengths[] = {2,  3,  5,  7,  11, 13, 17, 19, 23,
                                       29, 31, 37, 41, 43, 47, 53, 6};
    char text[4096];
    size_t used = 0;
    for (uint32_t i = 0, point = 1; i < COUNT(lengths); i++)
        for (uint32_t k = 0; k < lengths[i]; k++)
            used += (size_t)snprintf(text + used, sizeof text - used, "%c%u%s", k ? ' ' : '(',
                                     point++, k + 1 == lengths[i] ? ")" : "");
    assert_form(*state, text, FIFTEEN_PRODUCT_RIGHT_TO_LEFT, FIFTEEN_FORM_ORDER,
                "32589158477190044730");
    assert_form(*state, "(1 2)(3 4 5)(6 7)", FIFTEEN_PRODUCT_RIGHT_TO_LEFT, FIFTEEN_FORM_TYPE,
                "3 2 2");
}

/* Follows a point through printed cycles, with no help from the library. */
static uint32_t follow(const char *text, fifteen_product_direction direction, uint32_t point,
                       size_t *count)
{
    const char *starts[64];
    *count = 0;
    for (; *text && text[1] != ')'; text = strchr(text, ')') + 1)
        starts[(*count)++] = text;
    for (size_t i = 0; i < *count; i++) {
        char *next;
        unsigned long first = strtoul(
            starts[direction == FIFTEEN_PRODUCT_LEFT_TO_RIGHT ? i : *count - 1 - i] + 1, &next, 10);
        unsigned long current = first;
        while (current != point && *next != ')')
            current = strtoul(next, &next, 10);
        if (current == point)
            point = (uint32_t)(*next == ')' ? first : strtoul(next, NULL, 10));
    }
    return point;
}

/* Returns how many factors there are. */
static size_t assert_factors(fifteen_context *context, const fifteen_permutation *permutation,
                             fifteen_form form, fifteen_product_direction direction)
{
    char *text;
    size_t count = 0;
    assert_ok(fifteen_permutation_format(permutation, form, direction, &text));
    for (uint32_t point = 0; point < fifteen_permutation_degree(permutation); point++) {
        uint32_t image = fifteen_permutation_images(permutation)[point];
        if (form == FIFTEEN_FORM_INVERSE)
            assert_int_equal(follow(text, direction, image + 1, &count), point + 1);
        else
            assert_int_equal(follow(text, direction, point + 1, &count), image + 1);
    }
    fifteen_text_free(context, text);
    return count;
}

static void factors_multiply_back(void **state)
{
    struct random random = {5};
    for (int round = 0; round < 1000; round++) {
        uint32_t images[24];
        uint32_t degree = 1 + random_below(&random, COUNT(images));
        for (uint32_t point = 0; point < degree; point++)
            images[point] = point;
        deal_again(images, degree, &random);
        size_t inversions = 0;
        for (uint32_t i = 0; i < degree; i++)
            for (uint32_t k = 0; k < i; k++)
                inversions += images[k] > images[i];

        fifteen_permutation *permutation;
        assert_ok(fifteen_permutation_create(*state, images, degree, &permutation));
        assert_int_equal(fifteen_permutation_sign(permutation), inversions % 2 ? -1 : 1);
        fifteen_product_direction direction =
            round % 2 ? FIFTEEN_PRODUCT_LEFT_TO_RIGHT : FIFTEEN_PRODUCT_RIGHT_TO_LEFT;
        assert_factors(*state, permutation, FIFTEEN_FORM_CYCLES, direction);
        assert_factors(*state, permutation, FIFTEEN_FORM_INVERSE, direction);
        size_t swaps = assert_factors(*state, permutation, FIFTEEN_FORM_TRANSPOSITIONS, direction);
        assert_int_equal(swaps % 2, inversions % 2);
        if (swaps % 2 == 0)
            assert_true(assert_factors(*state, permutation, FIFTEEN_FORM_THREE_CYCLES, direction) <=
                        swaps);
        fifteen_permutation_free(permutation);
    }
}

static void any_text_is_read_or_refused(void **state)
{
    static const char *const pieces[] = {"(", ")",  "(1 2 3)", "[",    "]",    "^", "-",
                                         "2", "10", "0",       " ",    ",",    "*", "{",
                                         "}", "'",  "e",       "\xe2", "(2 4)"};
    struct random random = {6};
    size_t read = 0;
    for (int round = 0; round < 20000; round++) {
        char text[128];
        int length = 0;
        for (uint32_t count = 1 + random_below(&random, 7); count > 0; count--)
            length +=
                snprintf(text + length, 16, "%s", pieces[random_below(&random, COUNT(pieces))]);
        fifteen_permutation *permutation;
        fifteen_status status = fifteen_permutation_parse(
            *state, text, (size_t)length, FIFTEEN_PRODUCT_RIGHT_TO_LEFT, &permutation);
        if (status != FIFTEEN_OK)
            assert_memory_equal(fifteen_context_error(*state), "position ", 9);
        else
            assert_factors(*state, permutation, FIFTEEN_FORM_CYCLES, FIFTEEN_PRODUCT_RIGHT_TO_LEFT);
        read += status == FIFTEEN_OK;
        fifteen_permutation_free(permutation);
    }
    assert_true(read > 500);
}

static void every_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    const char *text = "((1 2 3)(3 4))^2 [2 3 1]^(4 5) * (6 7)(8 9)";
    struct ration ration;
    fifteen_context *context = rationed_context(&ration);
    long live = ration.live;
    fifteen_status status = FIFTEEN_NO_MEMORY;
    for (long allowed = 0; status != FIFTEEN_OK; allowed++) {
        ration.until_failure = allowed;
        fifteen_permutation *permutation;
        status = fifteen_permutation_parse(context, text, strlen(text),
                                           FIFTEEN_PRODUCT_RIGHT_TO_LEFT, &permutation);
        for (fifteen_form form = 0; status == FIFTEEN_OK && form <= FIFTEEN_FORM_THREE_CYCLES;
             form++) {
            char *written;
            status = fifteen_permutation_format(permutation, form, FIFTEEN_PRODUCT_RIGHT_TO_LEFT,
                                                &written);
            fifteen_text_free(context, written);
        }
        fifteen_permutation_free(permutation);
        assert_int_equal(status, ration.until_failure < 0 ? FIFTEEN_NO_MEMORY : FIFTEEN_OK);
        assert_int_equal(ration.live, live);
    }
    fifteen_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_are_worked_out_in_either_direction),
        cmocka_unit_test(an_error_gives_its_position),
        cmocka_unit_test(an_order_may_pass_64_bits),
        cmocka_unit_test(factors_multiply_back),
        cmocka_unit_test(any_text_is_read_or_refused),
        cmocka_unit_test(every_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
