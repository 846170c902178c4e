/* A sliding puzzle that is being played: the state behind fifteen_game. */
#ifndef FIFTEEN_GAME_GAME_H
#define FIFTEEN_GAME_GAME_H

#include "model/board.h"
#include "model/moves.h"

#include <fifteen/drawing.h>
#include <fifteen/game.h>

enum { MAX_GAME_CELLS = 200 * 200, MAX_LOSSES = 8 };

/* One tile's slide. A turn is one or more steps, which are undone and redone together. */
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
    bool blank_is_chosen;     /* The player has chosen a blank since the latest move. */
    bool recorded;
    uint64_t walked; /* The length of the random walk that dealt the board, or 0. */

    struct game_step *steps; /* The first `state.moves` have been played; the rest can be redone. */
    size_t step_count;
    size_t step_capacity;

    /* The solution that hints follow, in reverse, so that the next move is last. A move that leaves
     * it appends its own inverse, so it always leads to the goal. */
    fifteen_moves plan;
    uint64_t plan_omitted; /* How many of the plan's final moves were left out of a saved game. */

    fifteen_loss losses[MAX_LOSSES];
};

/* Appends a step that can be redone, without checking it. Returns false if memory ran out. */
bool game_append(fifteen_game *game, struct game_step step);

/* Plays the next step, which must be legal. */
void game_advance(fifteen_game *game);

/* Updates the state's flags after steps have been played or undone. */
void game_refresh(fifteen_game *game);

#endif
