/* A sequence of moves, as the way the blank goes at each. It belongs to no board. */
#ifndef FIFTEEN_PUZZLE_MOVES_H
#define FIFTEEN_PUZZLE_MOVES_H

#include "puzzle/grid.h"

#include <fifteen/moves.h>

/* Start one as `fifteen_moves moves = {.context = context}`. A failed allocation is remembered in
 * `failed` and later appends are dropped, so a solver need check only once, at its end. */
struct fifteen_moves {
    fifteen_context *context;
    uint8_t *steps; /* Each is an enum direction. */
    size_t length;
    size_t capacity;
    bool failed;
};

/* Makes room for `extra` more steps. */
bool moves_reserve(fifteen_moves *moves, size_t extra);
void moves_append(fifteen_moves *moves, const uint8_t *steps, size_t count);

static inline void moves_push(fifteen_moves *moves, enum direction direction)
{
    if (moves->length < moves->capacity || moves_reserve(moves, 1))
        moves->steps[moves->length++] = (uint8_t)direction;
}

/* Frees the steps and leaves an empty sequence. */
void moves_clear(fifteen_moves *moves);

#endif
