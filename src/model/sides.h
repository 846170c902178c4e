/* The sides of a box of any dimension, whose cells are numbered with the first axis fastest. */
#ifndef FIFTEEN_MODEL_SIDES_H
#define FIFTEEN_MODEL_SIDES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MAX_AXES = 19 }; /* With sides of 2, one more would pass the limit on cells. */

struct sides {
    uint32_t axes;
    uint32_t along[MAX_AXES]; /* Width, height, depth, ... */
};

static inline bool sides_equal(const struct sides *a, const struct sides *b)
{
    return a->axes == b->axes && memcmp(a->along, b->along, a->axes * sizeof *a->along) == 0;
}

/* UINT32_MAX stands for any count that is larger. */
static inline uint32_t sides_cells(const struct sides *sides)
{
    uint64_t cells = 1;
    for (uint32_t axis = 0; axis < sides->axes; axis++) {
        cells *= sides->along[axis];
        cells = cells < UINT32_MAX ? cells : UINT32_MAX;
    }
    return (uint32_t)cells;
}

#endif
