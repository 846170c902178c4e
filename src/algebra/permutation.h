/* Permutations in two forms: a list of cycles, and an array of `degree` images, one for each point.
 * Points are numbered from 0 here, and from 1 in text. */
#ifndef FIFTEEN_ALGEBRA_PERMUTATION_H
#define FIFTEEN_ALGEBRA_PERMUTATION_H

#include "base/big.h"

#include <fifteen/permutation.h>

/* Sends each of its points to the next, and the last to the first. */
struct cycle {
    const uint32_t *points;
    uint32_t length;
};

/* A product of cycles, which need not be disjoint. Start one as `struct cycles cycles = {.context =
 * context}`. A failed allocation is remembered in `failed`, and passes on to whatever is made from
 * the list. */
struct cycles {
    const fifteen_context *context;
    uint32_t *points;
    size_t length;
    size_t capacity;
    size_t *ends; /* Where in `points` each cycle stops. */
    size_t count;
    size_t ends_capacity;
    bool failed;
};

/* Adds a point to the cycle that is being written. */
void cycles_push(struct cycles *cycles, uint32_t point);
/* Ends that cycle, and drops it if it has fewer than two points. */
void cycles_close(struct cycles *cycles);
/* Frees the list and leaves an empty one. */
void cycles_clear(struct cycles *cycles);

static inline struct cycle cycles_at(const struct cycles *cycles, size_t index)
{
    size_t first = index > 0 ? cycles->ends[index - 1] : 0;
    return (struct cycle){cycles->points + first, (uint32_t)(cycles->ends[index] - first)};
}

/* The cycle form of a permutation: least point first, in order, without fixed points. */
struct cycles cycles_of(const fifteen_context *context, const uint32_t *images, uint32_t degree);

/* 1 for an even product, -1 for an odd one. */
static inline int cycles_sign(const struct cycles *cycles)
{
    return (cycles->length - cycles->count) % 2 ? -1 : 1;
}

/* The cycles' lengths in increasing order, for the caller to free, or NULL if memory ran out. */
uint32_t *cycles_lengths(const struct cycles *cycles);

/* Replaces `order` by the least common multiple of itself and each cycle's length. From 1, that is
 * the order of disjoint cycles. Returns false if memory ran out. */
bool cycles_raise_order(const struct cycles *cycles, struct big *order);

/* These factor disjoint cycles into the fewest transpositions or, if their sign is 1, the fewest
 * 3-cycles. The factors give the permutation when they are multiplied in that direction. */
struct cycles cycles_transpositions(const struct cycles *cycles,
                                    fifteen_product_direction direction);
struct cycles cycles_three_cycles(const struct cycles *cycles, fifteen_product_direction direction);

/* Appends "(1 5 6)", and "(1 5 6)(2 3)" or "()". */
void text_append_cycle(struct text *text, struct cycle cycle);
void text_append_cycles(struct text *text, const struct cycles *cycles);

enum { MAX_POINTS = 1000 * 1000 };

/* The public object, which keeps both forms. */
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

/* Replaces `images` by the product that applies it first, and then `after`. */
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

/* Replaces `images` by the product that applies the cycle first. Takes time in proportion to the
 * cycle's length. */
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

/* Scratch space for arithmetic on products of cycles. Each operation takes time in proportion to
 * the length of the product, however large its points are. */
struct calculator {
    fifteen_product_direction direction;
    uint32_t *images; /* One for each point. It is the identity between calls. */
};

/* Multiplies the product out, and leaves it in the calculator's images. */
void product_load(const struct calculator *calculator, const struct cycles *product);

/* These replace the product by a power of it, or by its conjugate, which has its points renamed by
 * `by`. */
void product_raise(const struct calculator *calculator, struct cycles *product, int64_t exponent);
void product_conjugate(const struct calculator *calculator, struct cycles *product,
                       const struct cycles *by);

/* Appends `factor` to the product, and clears `factor`. */
void product_extend(struct cycles *product, struct cycles *factor);

#endif
