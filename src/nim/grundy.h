/* The Grundy values of single heaps in a subtraction or octal game, worked out as they are needed.
 */
#ifndef FIFTEEN_NIM_GRUNDY_H
#define FIFTEEN_NIM_GRUNDY_H

#include "base/budget.h"
#include "nim/sparse.h"

struct period {
    size_t length; /* 0 if none is proved. */
    size_t start;  /* The first heap from which it holds. */
};

/* Start one with a context and takes, which it then owns, and the rest zeroed. */
struct grundy {
    fifteen_context *context;
    struct move_set move_set;
    uint16_t *values;
    size_t count;
    size_t capacity;
    size_t next_proof; /* The count at which to look for a period again. */
    struct period period;
    struct sparse_space sparse;
};

void grundy_free(struct grundy *grundy);

/* Goes on until the heap's value is known or a period is proved. A failure says how far it got. */
fifteen_status grundy_reach(struct grundy *grundy, struct budget *budget, uint64_t heap);

/* For a heap that has been reached, which is any once there is a period. */
static inline unsigned grundy_value(const struct grundy *grundy, uint64_t heap)
{
    const struct period *period = &grundy->period;
    if (heap >= grundy->count && period->length > 0)
        heap = period->start + (heap - period->start) % period->length;
    return grundy->values[heap];
}

#endif
