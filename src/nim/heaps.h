/* A position: its heaps as numbers, and as text. */
#ifndef FIFTEEN_NIM_HEAPS_H
#define FIFTEEN_NIM_HEAPS_H

#include "base/big.h"

#include <fifteen/nim.h>

struct heap {
    struct big size;
    size_t start, end; /* Of its digits in the position's text. */
};

/* The text is kept because a move changes little of it, and writing decimals is slow. */
struct fifteen_nim_position {
    fifteen_context *context;
    struct heap *heaps;
    size_t count;
    char *text;
};

#endif
