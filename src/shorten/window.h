/* A few consecutive moves, and the search for fewer that have the same effect.
 *
 * The effect does not depend on which tiles lie there, so a window is played on a small board of
 * its own, where every tile is named by the cell on which it began. */
#ifndef FIFTEEN_SHORTEN_WINDOW_H
#define FIFTEEN_SHORTEN_WINDOW_H

#include "base/budget.h"
#include "model/grid.h"

enum { WINDOW_MOVES = 128, WINDOW_SIDE = 64 };

struct grid_window {
    const struct budget *budget;
    fifteen_status status; /* The budget's last word. */
    uint64_t nodes;        /* Of all searches since window_start(). */
    uint64_t node_limit;
    uint64_t next_poll;

    const uint8_t *steps;
    size_t length;                 /* Of the moves taken in. */
    unsigned distance;             /* The Manhattan distance of their effect. */
    uint8_t shorter[WINDOW_MOVES]; /* What the search found. */
    size_t shorter_length;

    unsigned blank;
    unsigned low[2], high[2]; /* The columns and rows that the search may use. */
    uint8_t conflicts[2][WINDOW_SIDE];
    uint16_t tiles[WINDOW_SIDE * WINDOW_SIDE];
};

void window_start(struct grid_window *window, const struct budget *budget, uint64_t node_limit);

static inline bool window_stopped(const struct grid_window *window)
{
    return window->status != FIFTEEN_OK || window->nodes >= window->node_limit;
}

/* Takes in as many of the `count` moves, made from the cell `blank`, as hold at most `setbacks`
 * moves that carry a tile back towards where it was. Moves without setbacks are shortest, and the
 * cost of the search depends far more on their number than on the length.
 *
 * Returns true if it finds shorter moves among the cells that these touch and their neighbours. */
bool window_shorten(struct grid_window *window, struct grid grid, uint32_t blank,
                    const uint8_t *steps, size_t count, unsigned slack);

#endif
