/* Permutations. The plain form is an array of `degree` images, one for each point. */
#ifndef FIFTEEN_ALGEBRA_PERMUTATION_H
#define FIFTEEN_ALGEBRA_PERMUTATION_H

#include "algebra/cycles.h"

enum { MAX_POINTS = 1000 * 1000 };

struct fifteen_permutation {
    fifteen_context *context;
    struct cycles cycles;
    uint32_t degree;
    uint32_t images[];
};

/* The images must be those of a permutation. */
fifteen_status permutation_create(fifteen_context *context, const uint32_t *images, uint32_t degree,
                                  fifteen_permutation **permutation);

static inline void images_set_identity(uint32_t *images, uint32_t degree)
{
    for (uint32_t point = 0; point < degree; point++)
        images[point] = point;
}

/* Makes `images` do what it did, and then `after`. */
static inline void images_follow(uint32_t *restrict images, const uint32_t *restrict after,
                                 uint32_t degree)
{
    for (uint32_t point = 0; point < degree; point++)
        images[point] = after[images[point]];
}

static inline void images_invert(uint32_t *restrict inverse, const uint32_t *restrict images,
                                 uint32_t degree)
{
    for (uint32_t point = 0; point < degree; point++)
        inverse[images[point]] = point;
}

/* Makes `images` do the cycle first, and then what it did, in time by the cycle's length. */
static inline void images_precede(uint32_t *images, struct cycle cycle)
{
    uint32_t first = images[cycle.points[0]];
    for (uint32_t i = 1; i < cycle.length; i++)
        images[cycle.points[i - 1]] = images[cycle.points[i]];
    images[cycle.points[cycle.length - 1]] = first;
}

/* Refuses a value that the enum does not have. */
fifteen_status permutation_check_direction(fifteen_context *context,
                                           fifteen_product_direction direction);

#endif
