/* The board on the screen. Tiles glide to the cells that they have been moved to. */
#ifndef FIFTEEN_TERMINAL_PUZZLE_VIEW_H
#define FIFTEEN_TERMINAL_PUZZLE_VIEW_H

#include "app.h"
#include "puzzle/geometry.h"

#define NO_CELL UINT32_MAX

struct board_view {
    const fifteen_game_state *state;
    const fifteen_puzzle *puzzle;
    struct geometry geometry;
    uint32_t largest_tile;
    uint32_t *homes; /* By tile: a cell of the goal that has it. */
    size_t blanks;
    bool has_identical_tiles;

    uint32_t *tiles;   /* The board at the last view_notice_moves(). */
    uint32_t *sources; /* By cell: where its tile is gliding from. */
    double moved_at;

    uint32_t hinted; /* A cell, or NO_CELL. */
    bool shows_goal;
};

/* The state must outlive the view. */
void view_open(struct board_view *view, const struct app *app, const fifteen_game_state *state);
void view_close(struct board_view *view);

/* Call when the board has changed. */
void view_notice_moves(struct board_view *view);
bool view_is_gliding(const struct board_view *view);

/* Call geometry_fit() first. */
void view_paint(const struct board_view *view);

#endif
