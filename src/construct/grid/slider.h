/* A board being solved by hand: walking the blank, and carrying one tile at a time past those that
 * are locked in place. Nothing here searches, so the time is linear in the moves made. */
#ifndef FIFTEEN_CONSTRUCT_GRID_SLIDER_H
#define FIFTEEN_CONSTRUCT_GRID_SLIDER_H

#include "construct/grid/point.h"
#include "model/grid_problem.h"
#include "model/moves.h"
#include "model/stages.h"

/* A tile is named by its home, as in a position. */
struct slider_cell {
    struct point tile;  /* The tile that is here. */
    struct point owner; /* Where the tile that belongs here is. Not kept for the blank. */
    bool locked;
};

struct slider {
    fifteen_context *context;
    struct grid grid;
    struct slider_cell *cells; /* With a locked border all round. */
    ptrdiff_t stride;
    struct point blank;
    struct point blank_home;
    fifteen_moves *moves;
    struct stages *stages;
    size_t stage_start; /* A step straight back cancels the last move, but not one before this. */
};

/* `stages` may be NULL if none will be ended. False if memory ran out. */
bool slider_start(struct slider *slider, const struct grid_problem *problem, fifteen_moves *moves,
                  struct stages *stages);
/* Frees the board, and says whether every move and stage was recorded. */
fifteen_status slider_finish(struct slider *slider);

static inline struct slider_cell *slider_at(const struct slider *slider, struct point point)
{
    return &slider->cells[(point.y + 1) * slider->stride + point.x + 1];
}

static inline struct point slider_find(const struct slider *slider, struct point tile)
{
    return slider_at(slider, tile)->owner;
}

static inline bool slider_is_home(const struct slider *slider, struct point tile)
{
    return point_equal(slider_at(slider, tile)->tile, tile);
}

/* Records the moves since the last stage, if there are any, as this one. */
void slider_end_stage(struct slider *slider, struct stage stage);

/* Moves the blank one cell. */
void slider_step(struct slider *slider, enum direction direction);

/* Moves the blank by the letters u, d, l and r, as seen in the frame. */
void slider_play(struct slider *slider, struct frame frame, const char *letters);

/* Takes the blank to `target` by a shortest path, which locked cells must not be able to trap. */
void slider_walk(struct slider *slider, struct point target);

/* Takes the blank to `target`, one of the eight cells around `centre`, leaving the tile on `centre`
 * alone. The unlocked ones among those eight must be connected. */
void slider_walk_around(struct slider *slider, struct point centre, struct point target);

/* Carries a tile to `target`, at three moves for a step that turns and five for one that does not.
 * Neither the tile nor the blank may be shut in a dead end. */
void slider_carry(struct slider *slider, struct point tile, struct point target);

#endif
