/* The next Grundy value of an octal game, by the sparse-space method.
 *
 * A heap's value is the mex (the least value not reached) of its moves, and a heap of n has about
 * n/2 splits. But in many games the values can be divided into "rare" and "common" so that nearly
 * all heaps are common, and the nim-sum of two common values is rare. Then the few splits with a
 * rare part give every common value that can be reached. The other splits need be tried only until
 * the rare values below the answer have turned up, which is soon. The result is exact however the
 * values are divided; only the speed depends on it. */
#ifndef FIFTEEN_NIM_SPARSE_H
#define FIFTEEN_NIM_SPARSE_H

#include "nim/move_set.h"

#include <fifteen/context.h>

/* The division into rare and common. A value is common if it has an odd number of the mask's bits.
 * In some games the division flips from one heap to the next, so the heap's parity may count as one
 * more bit. A zeroed struct makes every value rare. */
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

struct rare_heap {
    uint32_t heap;
    uint32_t value;
};

/* The values reached so far by splitting `stones` into two heaps. Every move that leaves that many
 * stones shares it. */
struct splits {
    uint8_t *reached; /* By value, 1 or 0. */
    size_t stones;
    size_t tried; /* Every split whose smaller part is at most this has been tried. */
};

enum { SPLITS_KEPT = 2 * MAX_OCTAL_DIGITS };

/* Initialize to zero. */
struct sparse_space {
    size_t range;            /* A power of two above every value so far. */
    size_t next_repartition; /* The heap at which the rarity is chosen again. */
    struct rarity rarity;
    struct rare_heap *rare; /* Sorted by heap. Empty if the rarity is zeroed. */
    size_t rare_count;
    size_t rare_capacity;
    size_t split_amounts[MAX_OCTAL_DIGITS + 1]; /* The stones taken by each move that may split. */
    size_t split_amount_count;
    struct splits recent[SPLITS_KEPT]; /* A ring buffer, indexed by stones modulo `ring`. */
    size_t ring;                       /* A power of two. */
    /* Rows of flags by value: first for the moves that do not split, then one for each of `recent`.
     */
    uint8_t *rows;
};

void sparse_free(const fifteen_context *context, struct sparse_space *sparse);
size_t sparse_bytes(const struct sparse_space *sparse);

/* Computes values[heap] from those before it. Heaps must come in order, but one that failed may be
 * tried again. Returns FIFTEEN_UNSUPPORTED once values outgrow 15 bits. Sets no message. */
fifteen_status sparse_step(const fifteen_context *context, struct sparse_space *sparse,
                           const struct move_set *move_set, uint16_t *values, size_t heap);

/* Bounds the search for a split of `heap` that has the given value. If such a split must have a
 * rare part, returns the largest rare heap among the `count` computed so far. Otherwise returns
 * UINT64_MAX. */
uint64_t sparse_rare_bound(const struct sparse_space *sparse, size_t count, uint64_t heap,
                           unsigned value);

#endif
