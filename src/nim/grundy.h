/* The Grundy values of single heaps in a subtraction or octal game. They are computed on demand,
 * from heap 0 up, until they are proved to be periodic. */
#ifndef FIFTEEN_NIM_GRUNDY_H
#define FIFTEEN_NIM_GRUNDY_H

#include "base/budget.h"
#include "nim/sparse.h"

struct period {
    size_t length; /* 0 if none is proved. */
    size_t start;  /* The first heap from which it holds. */
};

/* Initialize with a context and a move set, which it then owns, and zero the rest. */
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

/* Computes values until this heap's is known or a period is proved. An error's message says how
 * many heaps were done. */
fifteen_status grundy_reach(struct grundy *grundy, struct budget *budget, uint64_t heap);

/* The value of a heap that grundy_reach() has reached, or of any heap once a period is proved. */
static inline unsigned grundy_value(const struct grundy *grundy, uint64_t heap)
{
    const struct period *period = &grundy->period;
    if (heap >= grundy->count && period->length > 0)
        heap = period->start + (heap - period->start) % period->length;
    return grundy->values[heap];
}

#endif
