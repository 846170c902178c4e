/* Dividing Grundy values into rare and common, so that two common ones have a rare nim-sum. */
#ifndef FIFTEEN_NIM_SPARSE_H
#define FIFTEEN_NIM_SPARSE_H

#include "nim/move_set.h"

#include <fifteen/context.h>

/* A value is common if it has an odd number of the mask's bits. In some games the pattern flips
 * from one heap to the next, so the heap's parity may count as one more bit. A zeroed rarity calls
 * everything rare. */
struct rarity {
    unsigned mask;
    unsigned alternates; /* 1 or 0. */
    unsigned phase;      /* The parity of the stones that a split takes, if it alternates. */
};

static inline bool rarity_is_common(struct rarity rarity, unsigned value, size_t heap)
{
    return ((unsigned)__builtin_parity(value & rarity.mask) ^
            ((heap ^ rarity.phase) & rarity.alternates)) != 0;
}

/* The next Grundy value, by the sparse-space method.
 *
 * A heap's value is the least that no move reaches, and a heap of n has about n/2 splits. But in
 * many games nearly all heaps have common values (see rarity.h), and two of those have a rare
 * nim-sum. So the few splits with a rare part give every common value that can be reached, and the
 * others need be tried only until the rare values below the answer have turned up, which is soon.
 * The result is exact whatever the rarity; only the speed depends on it. */

struct rare_heap {
    uint32_t heap;
    uint32_t value;
};

/* What is known of the ways to split some stones in two. It serves each take that leaves them. */
struct splits {
    uint8_t *reached; /* By value, 1 or 0. */
    size_t stones;
    size_t tried; /* Every split with a part up to this has been. */
};

enum { SPLITS_KEPT = 2 * MAX_OCTAL_DIGITS };

/* Start one zeroed. */
struct sparse_space {
    size_t range;            /* A power of two above every value so far. */
    size_t next_repartition; /* The heap at which to choose the rarity again. */
    struct rarity rarity;
    struct rare_heap *rare; /* In order. Empty under a zeroed rarity. */
    size_t rare_count;
    size_t rare_capacity;
    size_t split_amounts[MAX_OCTAL_DIGITS + 1]; /* The stones of each take that may split. */
    size_t split_amount_count;
    struct splits recent[SPLITS_KEPT]; /* By stones, modulo `ring`. */
    size_t ring;                       /* A power of two. */
    uint8_t *rows; /* The values reached without a split, then each of the recent splits' rows. */
};

void sparse_free(const fifteen_context *context, struct sparse_space *sparse);
size_t sparse_bytes(const struct sparse_space *sparse);

/* Stores values[heap], given those before it. Heaps must come in order, but a failed one may be
 * tried again. Gives a bare status: FIFTEEN_UNSUPPORTED once values outgrow 15 bits. */
fifteen_status sparse_step(const fifteen_context *context, struct sparse_space *sparse,
                           const struct move_set *move_set, uint16_t *values, size_t heap);

/* If only splits with a rare part can take the heap to the value, gives the last rare heap below
 * `count`, which is how many heaps have been stepped through. Otherwise gives UINT64_MAX. */
uint64_t sparse_rare_bound(const struct sparse_space *sparse, size_t count, uint64_t heap,
                           unsigned value);

#endif
