/* Playing moves on a board. */
#ifndef FIFTEEN_PUZZLE_PLAY_H
#define FIFTEEN_PUZZLE_PLAY_H

#include "puzzle/board.h"
#include "puzzle/moves.h"

/* Stores the blank's cell. Fails unless there is exactly one blank. */
fifteen_status play_find_blank(const fifteen_board *board, uint32_t *blank);

/* Slides a neighbour into the blank, and returns the blank's new cell. The move must be legal. */
static inline uint32_t play_step(fifteen_board *board, uint32_t blank, enum direction direction)
{
    uint32_t next = grid_step(board->puzzle->grid, blank, direction);
    board->tiles[blank] = board->tiles[next];
    board->tiles[next] = BLANK;
    return next;
}

/* Succeeds if all the moves can be played from this board; the error names the first that can't. */
fifteen_status play_check(const fifteen_board *board, const fifteen_moves *moves);

#endif
