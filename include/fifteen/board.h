/* Puzzles, which are cells and the edges between them, and boards: a tile on each cell. */
#ifndef FIFTEEN_BOARD_H
#define FIFTEEN_BOARD_H

#include <fifteen/context.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_puzzle fifteen_puzzle;
typedef struct fifteen_board fifteen_board;

/* Makes the puzzle that `name` describes: "WxH", width first, with at most a million cells. */
fifteen_status fifteen_puzzle_create(fifteen_context *context, const char *name,
                                     fifteen_puzzle **puzzle);
/* Boards keep their puzzle alive, so it may be freed before them. */
void fifteen_puzzle_free(fifteen_puzzle *puzzle);
const char *fifteen_puzzle_name(const fifteen_puzzle *puzzle);
size_t fifteen_puzzle_cells(const fifteen_puzzle *puzzle);
/* A grid's length along an axis: 0 is the width, 1 the height. 0 if it has no such axis. */
size_t fifteen_puzzle_side(const fifteen_puzzle *puzzle, unsigned axis);

/* Copies one tile for each cell. Equal tiles are alike: several blanks, or colours. */
fifteen_status fifteen_board_create(const fifteen_puzzle *puzzle, const uint32_t *tiles,
                                    size_t count, fifteen_board **board);
fifteen_status fifteen_board_copy(const fifteen_board *board, fifteen_board **copy);
void fifteen_board_free(fifteen_board *board);
const fifteen_puzzle *fifteen_board_puzzle(const fifteen_board *board);
/* The tile on each cell, valid as long as the board is. */
const uint32_t *fifteen_board_tiles(const fifteen_board *board);
bool fifteen_board_equal(const fifteen_board *a, const fifteen_board *b);
/* Writes "1 2 3/4 5 6/7 8 0". Free the text with fifteen_text_free(). */
fifteen_status fifteen_board_format(const fifteen_board *board, char **text);

/* The names of goals, in turn from index 0: "last", "first", "snail", then NULL. */
const char *fifteen_goal_name(size_t index);
/* Lays out a named goal, with tiles 1, 2, 3, ... and that many blanks. */
fifteen_status fifteen_goal_create(const fifteen_puzzle *puzzle, const char *name, size_t blanks,
                                   fifteen_board **goal);

FIFTEEN_END_API

#endif
