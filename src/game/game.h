/* A game's insides. */
#ifndef FIFTEEN_GAME_GAME_H
#define FIFTEEN_GAME_GAME_H

#include "model/board.h"
#include "model/moves.h"

#include <fifteen/drawing.h>
#include <fifteen/game.h>

enum { MAX_GAME_CELLS = 200 * 200, MAX_LOSSES = 8 };

struct game_step {
    struct slide slide;
    bool begins_turn;
};

struct fifteen_game {
    fifteen_game_state state;
    fifteen_context *context;
    fifteen_board *board;
    fifteen_board *start;
    fifteen_board *goal;
    fifteen_drawing *drawing; /* Made when a key first needs it. */
    bool blank_is_chosen;     /* Since the latest move. */
    bool recorded;
    uint64_t walked; /* The length of the walk that dealt it, or 0. */

    struct game_step *steps; /* The first `state.moves` have been played; the rest can be redone. */
    size_t step_count;
    size_t step_capacity;

    /* Moves from the board to the goal, the next one last. A move that departs from them adds its
     * reverse, so they always work. */
    fifteen_moves plan;
    uint64_t plan_omitted; /* How many of its final moves a save left out. */

    fifteen_loss losses[MAX_LOSSES];
};

/* Adds a step that can be redone, with no check. False if memory ran out. */
bool game_append(fifteen_game *game, struct game_step step);

/* Plays the next step, which must be legal. */
void game_advance(fifteen_game *game);

/* Brings the state up to date after steps. */
void game_refresh(fifteen_game *game);

#endif
