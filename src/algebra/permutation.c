/* Lists of cycles, then the public permutation, then arithmetic on products. */
#include "algebra/permutation.h"

#include "algebra/integers.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void cycles_push(struct cycles *cycles, uint32_t point)
{
    uint32_t *points = cycles->failed
                           ? NULL
                           : memory_reserve(cycles->context, cycles->points, &cycles->capacity,
                                            cycles->length + 1, sizeof *points);
    cycles->failed = !points;
    if (points) {
        cycles->points = points;
        points[cycles->length++] = point;
    }
}

void cycles_close(struct cycles *cycles)
{
    size_t first = cycles->count > 0 ? cycles->ends[cycles->count - 1] : 0;
    if (!cycles->failed && cycles->length - first >= 2) {
        size_t *ends = memory_reserve(cycles->context, cycles->ends, &cycles->ends_capacity,
                                      cycles->count + 1, sizeof *ends);
        cycles->failed = !ends;
        if (ends) {
            cycles->ends = ends;
            ends[cycles->count++] = cycles->length;
            return;
        }
    }
    cycles->length = first;
}

static void cycles_append(struct cycles *cycles, struct cycle cycle)
{
    for (uint32_t i = 0; i < cycle.length; i++)
        cycles_push(cycles, cycle.points[i]);
    cycles_close(cycles);
}

void cycles_clear(struct cycles *cycles)
{
    memory_free(cycles->context, cycles->points);
    memory_free(cycles->context, cycles->ends);
    *cycles = (struct cycles){.context = cycles->context};
}

struct cycles cycles_of(const fifteen_context *context, const uint32_t *images, uint32_t degree)
{
    bool *seen = memory_allocate(context, degree, sizeof *seen);
    struct cycles cycles = {.context = context, .failed = !seen};
    for (uint32_t first = 0; seen && first < degree; first++) {
        if (seen[first] || images[first] == first)
            continue;
        for (uint32_t point = first; !seen[point]; point = images[point]) {
            seen[point] = true;
            cycles_push(&cycles, point);
        }
        cycles_close(&cycles);
    }
    memory_free(context, seen);
    return cycles;
}

bool cycles_raise_order(const struct cycles *cycles, struct big *order)
{
    bool done = !cycles->failed;
    for (size_t i = 0; done && i < cycles->count; i++) {
        uint32_t length = cycles_at(cycles, i).length;
        struct big rest = {0};
        done = big_remainder(cycles->context, &rest, order, BIG(length));
        uint32_t missing = length / gcd(length, (uint32_t)big_clamp(&rest));
        done = done && (missing == 1 || big_multiply(cycles->context, order, order, BIG(missing)));
    }
    return done;
}

/* Appends the 3-cycle (a b c), written from its least point. */
static void append_three(struct cycles *cycles, uint32_t a, uint32_t b, uint32_t c)
{
    while (a > b || a > c) {
        uint32_t first = a;
        a = b;
        b = c;
        c = first;
    }
    cycles_append(cycles, (struct cycle){(const uint32_t[]){a, b, c}, 3});
}

/* Reverses factors that were written from left to right, if the direction is the other. Each has
 * `length` points. */
static void write_in_direction(struct cycles *factors, uint32_t length,
                               fifteen_product_direction direction)
{
    if (direction == FIFTEEN_PRODUCT_LEFT_TO_RIGHT)
        return;
    for (size_t i = 0; i < factors->count / 2; i++) {
        uint32_t *left = factors->points + i * length;
        uint32_t *right = factors->points + (factors->count - 1 - i) * length;
        for (uint32_t k = 0; k < length; k++) {
            uint32_t point = left[k];
            left[k] = right[k];
            right[k] = point;
        }
    }
}

/* Disjoint cycles commute, so they can be taken in the order that write_in_direction() leaves
 * sorted. */
static struct cycle cycle_in_order(const struct cycles *cycles, size_t index,
                                   fifteen_product_direction direction)
{
    return cycles_at(
        cycles, direction == FIFTEEN_PRODUCT_LEFT_TO_RIGHT ? index : cycles->count - 1 - index);
}

/* (a b c d) is (a b), then (a c), then (a d). */
struct cycles cycles_transpositions(const struct cycles *cycles,
                                    fifteen_product_direction direction)
{
    struct cycles factors = {.context = cycles->context, .failed = cycles->failed};
    for (size_t i = 0; i < cycles->count; i++) {
        struct cycle cycle = cycle_in_order(cycles, i, direction);
        for (uint32_t k = 1; k < cycle.length; k++)
            cycles_append(&factors,
                          (struct cycle){(const uint32_t[]){cycle.points[0], cycle.points[k]}, 2});
    }
    write_in_direction(&factors, 2, direction);
    return factors;
}

/* (a b c d e) is (a b c), then (a d e). A cycle of even length leaves a swap over, and two of
 * those, (a b) and (c d), are (a b c), then (a d c). */
struct cycles cycles_three_cycles(const struct cycles *cycles, fifteen_product_direction direction)
{
    struct cycles factors = {.context = cycles->context, .failed = cycles->failed};
    struct cycle waiting = {0};
    for (size_t i = 0; i < cycles->count; i++) {
        struct cycle cycle = cycle_in_order(cycles, i, direction);
        for (uint32_t k = 1; k + 1 < cycle.length; k += 2)
            append_three(&factors, cycle.points[0], cycle.points[k], cycle.points[k + 1]);
        if (cycle.length % 2 == 1)
            continue;
        if (waiting.length == 0) {
            waiting = cycle;
            continue;
        }
        uint32_t a = waiting.points[0];
        append_three(&factors, a, waiting.points[waiting.length - 1], cycle.points[0]);
        append_three(&factors, a, cycle.points[cycle.length - 1], cycle.points[0]);
        waiting.length = 0;
    }
    write_in_direction(&factors, 3, direction);
    return factors;
}

void text_append_cycle(struct text *text, struct cycle cycle)
{
    for (uint32_t i = 0; i < cycle.length; i++) {
        text_append_char(text, i == 0 ? '(' : ' ');
        text_append_number(text, cycle.points[i] + 1);
    }
    text_append_char(text, ')');
}

void text_append_cycles(struct text *text, const struct cycles *cycles)
{
    text->failed |= cycles->failed;
    if (cycles->count == 0)
        text_append(text, "()", 2);
    for (size_t i = 0; i < cycles->count; i++)
        text_append_cycle(text, cycles_at(cycles, i));
}

uint32_t *cycles_lengths(const struct cycles *cycles)
{
    uint32_t *lengths = memory_allocate(cycles->context, cycles->count, sizeof *lengths);
    if (!lengths)
        return NULL;
    for (size_t i = 0; i < cycles->count; i++)
        lengths[i] = cycles_at(cycles, i).length;
    qsort(lengths, cycles->count, sizeof *lengths, compare_points);
    return lengths;
}

/* Appends the cycle type, longest first: "3 2 2", or "1" if there are no cycles. */
static void text_append_cycle_type(struct text *text, const struct cycles *cycles)
{
    uint32_t *lengths = cycles_lengths(cycles);
    text->failed |= cycles->failed || !lengths;
    if (cycles->count == 0)
        text_append_char(text, '1');
    for (size_t i = cycles->count; lengths && i-- > 0;)
        text_printf(text, i > 0 ? "%u " : "%u", lengths[i]);
    memory_free(cycles->context, lengths);
}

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

void product_load(const struct calculator *calculator, const struct cycles *product)
{
    bool backwards = calculator->direction == FIFTEEN_PRODUCT_LEFT_TO_RIGHT;
    for (size_t i = 0; i < product->count; i++)
        images_precede(calculator->images,
                       cycles_at(product, backwards ? product->count - 1 - i : i));
}

/* The same permutation as disjoint cycles. */
static struct cycles multiply_out(const struct calculator *calculator, const struct cycles *product)
{
    uint32_t *images = calculator->images;
    struct cycles disjoint = {.context = product->context, .failed = product->failed};
    product_load(calculator, product);
    for (size_t i = 0; i < product->length; i++) {
        for (uint32_t point = product->points[i]; images[point] != point;) {
            uint32_t next = images[point];
            cycles_push(&disjoint, point);
            images[point] = point;
            point = next;
        }
        cycles_close(&disjoint);
    }
    return disjoint;
}

void product_raise(const struct calculator *calculator, struct cycles *product, int64_t exponent)
{
    struct cycles base = multiply_out(calculator, product);
    cycles_clear(product);
    product->failed = base.failed;
    for (size_t i = 0; i < base.count; i++) {
        struct cycle cycle = cycles_at(&base, i);
        uint32_t stride = (uint32_t)((exponent % cycle.length + cycle.length) % cycle.length);
        for (uint32_t first = 0, written = 0; written < cycle.length; first++) {
            uint32_t place = first;
            do {
                cycles_push(product, cycle.points[place]);
                written++;
                place = (place + stride) % cycle.length;
            } while (place != first);
            cycles_close(product);
        }
    }
    cycles_clear(&base);
}

void product_conjugate(const struct calculator *calculator, struct cycles *product,
                       const struct cycles *by)
{
    product->failed |= by->failed;
    product_load(calculator, by);
    for (size_t i = 0; i < product->length; i++)
        product->points[i] = calculator->images[product->points[i]];
    for (size_t i = 0; i < by->length; i++)
        calculator->images[by->points[i]] = by->points[i];
}

void product_extend(struct cycles *product, struct cycles *factor)
{
    product->failed |= factor->failed;
    for (size_t i = 0; i < factor->count; i++)
        cycles_append(product, cycles_at(factor, i));
    cycles_clear(factor);
}
