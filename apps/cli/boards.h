/* A board drawn in aligned rows, with a dot for a blank. */
#ifndef FIFTEEN_CLI_BOARDS_H
#define FIFTEEN_CLI_BOARDS_H

#include "app.h"

#include <fifteen/board.h>

/* Tiles that are where `goal` has them stand out, unless it is NULL. A board with more than 16
 * rows or columns is not drawn, and gives false. */
bool print_diagram(const fifteen_board *board, const fifteen_board *goal, int indent);

/* Single moves, as a person would tell them. */

struct tile_name {
    char text[12];
};

/* Its number, or the colours of a Varikon block. */
struct tile_name tile_name(const fifteen_puzzle *puzzle, uint32_t tile);

struct step {
    size_t from; /* The cell, counting from 0. */
    struct tile_name tile;
    char way[24]; /* Such as "left" or "back"; where there are no directions, such as "3-7". */
};

/* Plays the move at `index` and tells what it did. Takes time in proportion to the board. */
struct step step_play(const struct app *app, fifteen_board *board, const fifteen_moves *moves,
                      uint64_t index);

/* The colour that a Varikon box shows when it is solved; NULL for any other board. */
const char *varikon_solved_in(const struct app *app, const fifteen_board *board);

/* What a line of text needs in front of a board so that a reader knows its goal, such as
 * "for-goal(first) ". It is empty for the goal "last". The caller frees it. */
char *goal_prefix(const struct app *app, const fifteen_board *goal);

#endif
