/* The moves of a subtraction or octal game. Each takes a fixed number of stones from one heap. */
#ifndef FIFTEEN_NIM_MOVE_SET_H
#define FIFTEEN_NIM_MOVE_SET_H

#include <stddef.h>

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

#endif
