/* Subtraction and octal games: their moves, and the Grundy values of single heaps. */
#ifndef FIFTEEN_NIM_GRUNDY_H
#define FIFTEEN_NIM_GRUNDY_H

#include "base/budget.h"

#include <fifteen/context.h>

#include <stddef.h>

/* The moves of a subtraction or octal game. Each takes a fixed number of stones from one heap. */

enum { MAX_OCTAL_DIGITS = 64 };

/* The bits of an octal game's digit: how many heaps the remaining stones may form. */
enum { LEAVES_NONE = 1, LEAVES_ONE = 2, LEAVES_TWO = 4 };

struct move_rule {
    size_t stones;
    unsigned leaves;
};

/* Sorted by stones. Only a rule that takes at most MAX_OCTAL_DIGITS may leave two heaps. */
struct move_set {
    struct move_rule *list;
    size_t count;
};

static inline size_t move_set_most_stones(const struct move_set *move_set)
{
    return move_set->count > 0 ? move_set->list[move_set->count - 1].stones : 0;
}

/* The next Grundy value of an octal game, by the sparse-space method.
 *
 * A heap's value is the mex (the least value not reached) of its moves, and a heap of n has about
 * n/2 splits. But in many games the values can be divided into "rare" and "common" so that nearly
 * all heaps are common, and the nim-sum of two common values is rare. Then the few splits with a
 * rare part give every common value that can be reached. The other splits need be tried only until
 * the rare values below the answer have turned up, which is soon. The result is exact however the
 * values are divided; only the speed depends on it. */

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

/* Bounds the search for a split of `heap` that has the given value. If such a split must have a
 * rare part, returns the largest rare heap among the `count` computed so far. Otherwise returns
 * UINT64_MAX. */
uint64_t sparse_rare_bound(const struct sparse_space *sparse, size_t count, uint64_t heap,
                           unsigned value);

/* The Grundy values of single heaps in a subtraction or octal game. They are computed on demand,
 * from heap 0 up, until they are proved to be periodic. */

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
