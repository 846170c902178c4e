/* A position: its heaps as numbers, and as text. */
#ifndef FIFTEEN_NIM_POSITION_H
#define FIFTEEN_NIM_POSITION_H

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

/* A move: what it leaves of each heap that it touches. */

struct heap_change {
    size_t heap;
    uint64_t split_off; /* The smaller part, if the heap was split; or 0. */
    struct big left;
};

/* The changes are in order of heap. */
struct nim_move {
    struct heap_change *changes;
    size_t count;
    size_t capacity;
};

/* Adds a change that leaves 0, for the caller to fill in. NULL if memory ran out. */
struct heap_change *nim_move_add(const fifteen_context *context, struct nim_move *move,
                                 size_t heap);
void nim_move_clear(const fifteen_context *context, struct nim_move *move);
void nim_move_free(const fifteen_context *context, struct nim_move *move);

/* As fifteen_nim_analysis_move_result() and fifteen_nim_analysis_move_words() give them. */
void nim_move_write_result(struct text *text, const fifteen_nim_position *position,
                           const struct nim_move *move);
void nim_move_write_words(struct text *text, const fifteen_nim_position *position,
                          const struct nim_move *move);

/* How many ones each column has, from the units up, and how many columns there are. The caller
 * frees the array. NULL if memory ran out. */
size_t *position_count_ones(const fifteen_nim_position *position, size_t *width);

#endif
