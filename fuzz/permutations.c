/* A product of permutations, read in each direction. The result is a bijection, and reads back from
 * every form in which it can be written. */
#include "support/fuzz.h"

#include <string.h>

static uint32_t image(const fifteen_permutation *permutation, uint32_t point)
{
    return point < fifteen_permutation_degree(permutation)
               ? fifteen_permutation_images(permutation)[point]
               : point;
}

static void check_form(fifteen_context *context, const fifteen_permutation *permutation,
                       fifteen_form form, fifteen_product_direction direction)
{
    char *text;
    fifteen_permutation *again;
    REQUIRE_OK(fifteen_permutation_format(permutation, form, direction, &text));
    REQUIRE_OK(fifteen_permutation_parse(context, text, strlen(text), direction, &again));
    for (uint32_t point = 0; point < fifteen_permutation_degree(permutation); point++) {
        uint32_t moved = image(permutation, point);
        REQUIRE(moved < fifteen_permutation_degree(permutation));
        REQUIRE(form == FIFTEEN_FORM_INVERSE ? image(again, moved) == point
                                             : image(again, point) == moved);
    }
    fifteen_permutation_free(again);
    fifteen_text_free(context, text);
}

static void check_product(fifteen_context *context, struct input input,
                          fifteen_product_direction direction)
{
    fifteen_permutation *product;
    if (accepted(context, fifteen_permutation_parse(context, input.bytes, input.length, direction,
                                                    &product)) &&
        fifteen_permutation_degree(product) <= MAX_CHECKED_SIZE) {
        check_form(context, product, FIFTEEN_FORM_INVERSE, direction);
        check_form(context, product, FIFTEEN_FORM_CYCLES, direction);
        check_form(context, product, FIFTEEN_FORM_ONE_LINE, direction);
        check_form(context, product, FIFTEEN_FORM_TRANSPOSITIONS, direction);
        if (fifteen_permutation_sign(product) == 1)
            check_form(context, product, FIFTEEN_FORM_THREE_CYCLES, direction);
    }
    fifteen_permutation_free(product);
}

static bool check_part(void *user, const char *text, size_t length, uint64_t line)
{
    fifteen_permutation *product;
    REQUIRE(line > 0);
    bool is_good = accepted(user, fifteen_permutation_parse(
                                      user, text, length, FIFTEEN_PRODUCT_RIGHT_TO_LEFT, &product));
    fifteen_permutation_free(product);
    return is_good;
}

void fuzz_one(fifteen_context *context, struct input input)
{
    check_product(context, input, FIFTEEN_PRODUCT_RIGHT_TO_LEFT);
    check_product(context, input, FIFTEEN_PRODUCT_LEFT_TO_RIGHT);
    fifteen_permutations_split(context, input.bytes, input.length, check_part, context);
}
