/* The moves of a game in which a turn takes a set number of stones from one heap. */
#ifndef FIFTEEN_NIM_TAKES_H
#define FIFTEEN_NIM_TAKES_H

#include <stddef.h>

enum { MAX_OCTAL_DIGITS = 64 };

/* The bits of an octal digit: how many heaps the stones that remain may make. */
enum { LEAVES_NONE = 1, LEAVES_ONE = 2, LEAVES_TWO = 4 };

struct take {
    size_t stones;
    unsigned leaves;
};

/* In order of stones. Only takes of up to MAX_OCTAL_DIGITS may leave two heaps. */
struct takes {
    struct take *list;
    size_t count;
};

static inline size_t takes_most(const struct takes *takes)
{
    return takes->count > 0 ? takes->list[takes->count - 1].stones : 0;
}

#endif
