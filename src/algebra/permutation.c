#include "algebra/permutation.h"

#include "base/memory.h"

#include <string.h>

fifteen_status permutation_create(fifteen_context *context, const uint32_t *images, uint32_t degree,
                                  fifteen_permutation **permutation)
{
    *permutation = NULL;
    fifteen_permutation *made = memory_allocate(context, 1, sizeof *made + degree * sizeof *images);
    if (!made)
        return FAIL_NO_MEMORY(context);
    made->context = context;
    made->cycles = cycles_of(context, images, degree);
    made->degree = degree;
    if (made->cycles.failed) {
        fifteen_permutation_free(made);
        return FAIL_NO_MEMORY(context);
    }
    if (degree > 0)
        memcpy(made->images, images, degree * sizeof *images);
    *permutation = made;
    return FIFTEEN_OK;
}

fifteen_status fifteen_permutation_create(fifteen_context *context, const uint32_t *images,
                                          size_t degree, fifteen_permutation **permutation)
{
    *permutation = NULL;
    if (degree > MAX_POINTS)
        return FAIL(context, FIFTEEN_UNSUPPORTED, "%zu points are past the limit of 1,000,000",
                    degree);
    bool *taken = memory_allocate(context, degree, sizeof *taken);
    if (!taken)
        return FAIL_NO_MEMORY(context);
    size_t point = 0;
    while (point < degree && images[point] < degree && !taken[images[point]])
        taken[images[point++]] = true;
    memory_free(context, taken);
    if (point < degree)
        return FAIL(context, FIFTEEN_BAD_INPUT, "the image at index %zu, %u, is %s", point,
                    images[point], images[point] < degree ? "a repeat" : "not one of the points");
    return permutation_create(context, images, (uint32_t)degree, permutation);
}

void fifteen_permutation_free(fifteen_permutation *permutation)
{
    if (!permutation)
        return;
    cycles_clear(&permutation->cycles);
    memory_free(permutation->context, permutation);
}

size_t fifteen_permutation_degree(const fifteen_permutation *permutation)
{
    return permutation->degree;
}

const uint32_t *fifteen_permutation_images(const fifteen_permutation *permutation)
{
    return permutation->images;
}

int fifteen_permutation_sign(const fifteen_permutation *permutation)
{
    return cycles_sign(&permutation->cycles);
}

static void append_one_line(struct text *text, const fifteen_permutation *permutation)
{
    text_append_char(text, '[');
    for (uint32_t point = 0; point < permutation->degree; point++) {
        if (point > 0)
            text_append_char(text, ' ');
        text_append_number(text, permutation->images[point] + 1);
    }
    text_append_char(text, ']');
}

static void append_order(struct text *text, const struct cycles *cycles)
{
    struct big order = {.word = 1};
    text->failed |= !cycles_raise_order(cycles, &order);
    text_append_big(text, &order);
    big_free(text->context, &order);
}

static struct cycles inverse_of(const struct cycles *cycles)
{
    struct cycles inverse = {.context = cycles->context};
    for (size_t i = 0; i < cycles->count; i++) {
        struct cycle cycle = cycles_at(cycles, i);
        for (uint32_t k = cycle.length; k > 0; k--)
            cycles_push(&inverse, cycle.points[k % cycle.length]);
        cycles_close(&inverse);
    }
    return inverse;
}

static void append_and_clear(struct text *text, struct cycles cycles)
{
    text_append_cycles(text, &cycles);
    cycles_clear(&cycles);
}

fifteen_status permutation_check_direction(fifteen_context *context,
                                           fifteen_product_direction direction)
{
    return (unsigned)direction <= FIFTEEN_PRODUCT_LEFT_TO_RIGHT
               ? FIFTEEN_OK
               : FAIL(context, FIFTEEN_BAD_INPUT, "there is no direction %d", (int)direction);
}

fifteen_status fifteen_permutation_format(const fifteen_permutation *permutation, fifteen_form form,
                                          fifteen_product_direction direction, char **text)
{
    *text = NULL;
    if (permutation_check_direction(permutation->context, direction) != FIFTEEN_OK)
        return FIFTEEN_BAD_INPUT;
    const struct cycles *cycles = &permutation->cycles;
    struct text written = {.context = permutation->context};
    switch (form) {
    case FIFTEEN_FORM_CYCLES:
        text_append_cycles(&written, cycles);
        break;
    case FIFTEEN_FORM_ONE_LINE:
        append_one_line(&written, permutation);
        break;
    case FIFTEEN_FORM_INVERSE:
        append_and_clear(&written, inverse_of(cycles));
        break;
    case FIFTEEN_FORM_TYPE:
        text_append_cycle_type(&written, cycles);
        break;
    case FIFTEEN_FORM_ORDER:
        append_order(&written, cycles);
        break;
    case FIFTEEN_FORM_TRANSPOSITIONS:
        append_and_clear(&written, cycles_transpositions(cycles, direction));
        break;
    case FIFTEEN_FORM_THREE_CYCLES:
        if (cycles_sign(cycles) < 0)
            return FAIL(permutation->context, FIFTEEN_BAD_INPUT,
                        "an odd permutation is no product of 3-cycles");
        append_and_clear(&written, cycles_three_cycles(cycles, direction));
        break;
    default:
        return FAIL(permutation->context, FIFTEEN_BAD_INPUT, "there is no such form");
    }
    return text_finish(&written, text);
}
