#include "algebra/product.h"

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
