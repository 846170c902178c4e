/* A move: what it leaves of each heap that it touches. */
#ifndef FIFTEEN_NIM_MOVE_H
#define FIFTEEN_NIM_MOVE_H

#include "nim/heaps.h"

struct change {
    size_t heap;
    uint64_t split_off; /* The smaller part, if the heap was split; or 0. */
    struct big left;
};

/* The changes are in order of heap. */
struct move {
    struct change *changes;
    size_t count;
    size_t capacity;
};

/* Adds a change that leaves 0, for the caller to fill in. NULL if memory ran out. */
struct change *move_add(const fifteen_context *context, struct move *move, size_t heap);
void move_clear(const fifteen_context *context, struct move *move);
void move_free(const fifteen_context *context, struct move *move);

/* As fifteen_nim_analysis_move_result() and fifteen_nim_analysis_move_words() give them. */
void move_write_result(struct text *text, const fifteen_nim_position *position,
                       const struct move *move);
void move_write_words(struct text *text, const fifteen_nim_position *position,
                      const struct move *move);

#endif
