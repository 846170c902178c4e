/* A list of cycles: the cycle form of a permutation, or any product of cycles. Points are numbered
 * from 0 here, and from 1 in text. */
#ifndef FIFTEEN_ALGEBRA_CYCLES_H
#define FIFTEEN_ALGEBRA_CYCLES_H

#include "base/big.h"

#include <fifteen/permutation.h>

/* Sends each of its points to the next, and the last to the first. */
struct cycle {
    const uint32_t *points;
    uint32_t length;
};

/* Start one as `struct cycles cycles = {.context = context}`. A failed allocation is remembered in
 * `failed`, and passes on to whatever is made from the list. */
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
void cycles_append(struct cycles *cycles, struct cycle cycle);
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

/* Their lengths in increasing order, for the caller to free; NULL if memory ran out. */
uint32_t *cycles_lengths(const struct cycles *cycles);

/* Replaces `order` by the least common multiple of itself and each cycle's length. From 1, that is
 * the order of disjoint cycles. Returns false if memory ran out. */
bool cycles_raise_order(const struct cycles *cycles, struct big *order);

/* Factors disjoint cycles into as few transpositions as can be, or, if their sign is 1, into as few
 * 3-cycles. The factors give the permutation when they are multiplied in that direction. */
struct cycles cycles_transpositions(const struct cycles *cycles,
                                    fifteen_product_direction direction);
struct cycles cycles_three_cycles(const struct cycles *cycles, fifteen_product_direction direction);

/* Appends "(1 5 6)", and "(1 5 6)(2 3)" or "()". */
void text_append_cycle(struct text *text, struct cycle cycle);
void text_append_cycles(struct text *text, const struct cycles *cycles);
/* Appends the lengths, longest first: "3 2 2", or "1" if there are no cycles. */
void text_append_cycle_type(struct text *text, const struct cycles *cycles);

#endif
