/* The next Grundy value, by the sparse-space method.
 *
 * A heap's value is the least that no move reaches, and a heap of n has about n/2 splits. But in
 * many games nearly all heaps have common values (see rarity.h), and two of those have a rare
 * nim-sum. So the few splits with a rare part give every common value that can be reached, and the
 * others need be tried only until the rare values below the answer have turned up, which is soon.
 * The result is exact whatever the rarity; only the speed depends on it. */
#ifndef FIFTEEN_NIM_SPARSE_H
#define FIFTEEN_NIM_SPARSE_H

#include "nim/rarity.h"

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
struct sparse {
    size_t range;       /* A power of two above every value so far. */
    size_t next_review; /* The heap at which to choose the rarity again. */
    struct rarity rarity;
    struct rare_heap *rare; /* In order. Empty under a zeroed rarity. */
    size_t rare_count;
    size_t rare_capacity;
    size_t split_takes[MAX_OCTAL_DIGITS + 1]; /* The stones of each take that may split. */
    size_t split_take_count;
    struct splits recent[SPLITS_KEPT]; /* By stones, modulo `ring`. */
    size_t ring;                       /* A power of two. */
    uint8_t *rows; /* The values reached without a split, then each of the recent splits' rows. */
};

void sparse_free(const fifteen_context *context, struct sparse *sparse);
size_t sparse_bytes(const struct sparse *sparse);

/* Stores values[heap], given those before it. Heaps must come in order, but a failed one may be
 * tried again. Gives a bare status: FIFTEEN_UNSUPPORTED once values outgrow 15 bits. */
fifteen_status sparse_step(const fifteen_context *context, struct sparse *sparse,
                           const struct takes *takes, uint16_t *values, size_t heap);

/* If only splits with a rare part can take the heap to the value, gives the last rare heap below
 * `count`, which is how many heaps have been stepped through. Otherwise gives UINT64_MAX. */
uint64_t sparse_rare_bound(const struct sparse *sparse, size_t count, uint64_t heap,
                           unsigned value);

#endif
