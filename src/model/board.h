/* A board: a label on each cell of a puzzle. Blanks and colours are repeated labels. */
#ifndef FIFTEEN_MODEL_BOARD_H
#define FIFTEEN_MODEL_BOARD_H

#include "model/puzzle.h"

enum { BLANK = 0, MAX_TILE = MAX_CELLS };

struct fifteen_board {
    fifteen_puzzle *puzzle;
    uint32_t tiles[]; /* None is above MAX_TILE, so arrays can be indexed by tile. */
};

/* A board of blanks, for the caller to fill. */
fifteen_status board_create_empty(const fifteen_puzzle *puzzle, fifteen_board **board);

static inline fifteen_context *board_context(const fifteen_board *board)
{
    return board->puzzle->context;
}

uint32_t board_count_blanks(const fifteen_board *board);
/* Whether it is a flat grid with one blank, on which a direction is enough to name a move. */
bool board_takes_directions(const fifteen_board *board);
uint32_t board_highest_tile(const fifteen_board *board);

/* Stores a tile that the board has twice, or BLANK if all are distinct. */
fifteen_status board_find_colour(const fifteen_board *board, uint32_t *colour);

/* The first cell that holds the tile, or the number of cells if none does. */
uint32_t board_find(const fifteen_board *board, uint32_t tile);

#endif
