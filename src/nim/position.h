/* Nim positions, whose heaps may be of any size, and moves in them. */
#ifndef FIFTEEN_NIM_POSITION_H
#define FIFTEEN_NIM_POSITION_H

#include "base/big.h"

#include <fifteen/nim.h>

struct heap {
    struct big size;
    size_t start, end; /* Where its digits lie in the position's text. */
};

/* The decimal text is kept because a move changes little of it, and converting big numbers is slow.
 */
struct fifteen_nim_position {
    fifteen_context *context;
    atomic_size_t other_owners; /* One less than its owners: the caller, and each analysis. */
    struct heap *heaps;
    size_t count;
    char *text;
};

/* What a move leaves of one heap. */
struct heap_change {
    size_t heap;
    uint64_t split_off; /* The smaller part, if the heap was split; or 0. */
    struct big left;
};

/* A move: a change for each heap that it touches, in order of heap. */
struct nim_move {
    struct heap_change *changes;
    size_t count;
    size_t capacity;
};

/* Adds a change that empties the heap, for the caller to adjust. Returns NULL if memory ran out. */
struct heap_change *nim_move_add(const fifteen_context *context, struct nim_move *move,
                                 size_t heap);
void nim_move_clear(const fifteen_context *context, struct nim_move *move);
void nim_move_free(const fifteen_context *context, struct nim_move *move);

/* Write the position after the move ("1 4 5"), and the move in words ("take 2 from heap 1"). */
void nim_move_write_result(struct text *text, const fifteen_nim_position *position,
                           const struct nim_move *move);
void nim_move_write_words(struct text *text, const fifteen_nim_position *position,
                          const struct nim_move *move);

/* With the heaps written in binary, counts the ones in each column, from the units up, and stores
 * the number of columns. The caller frees the array. Returns NULL if memory ran out. */
size_t *position_count_ones(const fifteen_nim_position *position, size_t *width);

#endif
