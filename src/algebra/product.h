/* Arithmetic on products of cycles, in time by their length, however large their points are. */
#ifndef FIFTEEN_ALGEBRA_PRODUCT_H
#define FIFTEEN_ALGEBRA_PRODUCT_H

#include "algebra/permutation.h"

struct calculator {
    fifteen_product_direction direction;
    uint32_t *images; /* With room for every point. The identity between calls. */
};

/* Leaves the product in the calculator's images. */
void product_load(const struct calculator *calculator, const struct cycles *product);

/* Each replaces the product. The conjugate has its points renamed by `by`. */
void product_raise(const struct calculator *calculator, struct cycles *product, int64_t exponent);
void product_conjugate(const struct calculator *calculator, struct cycles *product,
                       const struct cycles *by);

/* Writes `factor` after the product, and clears it. */
void product_extend(struct cycles *product, struct cycles *factor);

#endif
