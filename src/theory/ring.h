/* Lists of tiles that are read round a cycle. */
#ifndef FIFTEEN_THEORY_RING_H
#define FIFTEEN_THEORY_RING_H

#include <fifteen/context.h>

/* Whether a rotation of one list gives the other. Takes linear time and no memory. */
bool ring_equal(const uint32_t *a, const uint32_t *b, uint32_t size);

/* Compares one list with any rotation of another in logarithmic time, by hashes of prefixes. */
struct ring_index {
    const fifteen_context *context;
    uint32_t size;
    uint32_t *powers;
    uint32_t *fixed;
    uint32_t *turned; /* Of the second list, written twice. */
};

/* Returns false if memory ran out, and then there is nothing to free. */
bool ring_index_create(const fifteen_context *context, const uint32_t *a, const uint32_t *b,
                       uint32_t size, struct ring_index *index);
void ring_index_free(struct ring_index *index);

/* The first i from `from` on where a[i] differs from b[(i + turn) % size], or the size. Hashes that
 * collide can hide a difference, but never invent one. */
uint32_t ring_next_difference(const struct ring_index *index, uint32_t turn, uint32_t from);

#endif
