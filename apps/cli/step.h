/* Single moves, as a person would tell them. */
#ifndef FIFTEEN_CLI_STEP_H
#define FIFTEEN_CLI_STEP_H

#include "app.h"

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

#endif
