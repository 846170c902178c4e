/* Proving that a game's Grundy values repeat for ever. */
#ifndef FIFTEEN_NIM_PERIOD_H
#define FIFTEEN_NIM_PERIOD_H

#include "nim/takes.h"

#include <stdint.h>

struct period {
    size_t length; /* 0 if none is proved. */
    size_t start;  /* The first heap from which it holds. */
};

/* The least period, if the values of the first `count` heaps prove one. Takes linear time and no
 * memory. */
struct period period_prove(const struct takes *takes, const uint16_t *values, size_t count);

#endif
