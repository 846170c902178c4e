/* What the grid constructions share: a board that records the moves made on it, and routines that
 * place one tile or one row while finished cells stay locked. Nothing here searches, so the time is
 * linear in the moves made. */
#ifndef FIFTEEN_CONSTRUCT_GRID_PLACER_H
#define FIFTEEN_CONSTRUCT_GRID_PLACER_H

#include "model/grid.h"
#include "model/grid_problem.h"
#include "model/moves.h"
#include "model/solution.h"

#include <stdlib.h>

struct point {
    int32_t x;
    int32_t y;
};

static inline struct point point_of(struct grid grid, uint32_t cell)
{
    return (struct point){(int32_t)(cell % grid.width), (int32_t)(cell / grid.width)};
}

static inline uint32_t point_cell(struct grid grid, struct point point)
{
    return (uint32_t)point.y * grid.width + (uint32_t)point.x;
}

static inline bool point_equal(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int32_t point_distance(struct point a, struct point b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline struct point point_moved(struct point point, enum direction direction, int32_t steps)
{
    static const struct point unit[DIRECTIONS] = {
        [UP] = {0, -1}, [LEFT] = {-1, 0}, [RIGHT] = {1, 0}, [DOWN] = {0, 1}};
    return (struct point){point.x + steps * unit[direction].x, point.y + steps * unit[direction].y};
}

/* A rectangle of cells, rotated or mirrored so that `origin` is its top left corner. A routine that
 * is written for the top row of a frame thus serves every side of the board. */
struct grid_frame {
    struct point origin;
    enum direction right;
    enum direction down;
    int32_t width;
    int32_t height;
};

static inline struct grid_frame frame_of(struct grid grid)
{
    return (struct grid_frame){{0, 0}, RIGHT, DOWN, (int32_t)grid.width, (int32_t)grid.height};
}

/* The board's cell at these coordinates of the frame. */
static inline struct point frame_at(struct grid_frame frame, int32_t x, int32_t y)
{
    return point_moved(point_moved(frame.origin, frame.right, x), frame.down, y);
}

/* The frame's coordinates for one of its cells. */
static inline struct point frame_locate(struct grid_frame frame, struct point cell)
{
    int32_t x = abs(cell.x - frame.origin.x);
    int32_t y = abs(cell.y - frame.origin.y);
    return direction_is_vertical(frame.down) ? (struct point){x, y} : (struct point){y, x};
}

/* The board's direction for one of the frame's. */
static inline enum direction frame_direction(struct grid_frame frame, enum direction direction)
{
    enum direction forward = direction_is_vertical(direction) ? frame.down : frame.right;
    return direction >= RIGHT ? forward : direction_reversed(forward);
}

static inline struct grid_frame frame_transposed(struct grid_frame frame)
{
    return (struct grid_frame){frame.origin, frame.down, frame.right, frame.height, frame.width};
}

/* The same cells, with left and right exchanged. */
static inline struct grid_frame frame_mirrored(struct grid_frame frame)
{
    frame.origin = frame_at(frame, frame.width - 1, 0);
    frame.right = direction_reversed(frame.right);
    return frame;
}

static inline struct grid_frame frame_upside_down(struct grid_frame frame)
{
    return frame_transposed(frame_mirrored(frame_transposed(frame)));
}

/* The same cells, upside down if that is needed to keep `point` out of the top row. */
static inline struct grid_frame frame_sparing(struct grid_frame frame, struct point point)
{
    return frame_locate(frame, point).y == 0 ? frame_upside_down(frame) : frame;
}

static inline struct grid_frame frame_without_top_row(struct grid_frame frame)
{
    frame.origin = frame_at(frame, 0, 1);
    frame.height--;
    return frame;
}

/* A tile is named by its home cell, as in a grid_problem. */
struct placer_cell {
    struct point tile;  /* The tile that is here. */
    struct point owner; /* Where the tile that belongs here is now. Unused for the blank. */
    bool locked;
};

struct placer {
    fifteen_context *context;
    struct grid grid;
    struct placer_cell *cells; /* With a locked border all round. */
    ptrdiff_t stride;
    struct point blank;
    struct point blank_home;
    fifteen_moves *moves;
    struct stages *stages;
    size_t stage_start; /* A step back cancels the last move, unless that is before this index. */
};

/* `stages` may be NULL if none will be ended. False if memory ran out. */
bool placer_start(struct placer *placer, const struct grid_problem *problem, fifteen_moves *moves,
                  struct stages *stages);
/* Frees the board, and says whether every move and stage was recorded. */
fifteen_status placer_finish(struct placer *placer);

static inline struct placer_cell *placer_at(const struct placer *placer, struct point point)
{
    return &placer->cells[(point.y + 1) * placer->stride + point.x + 1];
}

static inline struct point placer_find(const struct placer *placer, struct point tile)
{
    return placer_at(placer, tile)->owner;
}

static inline bool placer_is_home(const struct placer *placer, struct point tile)
{
    return point_equal(placer_at(placer, tile)->tile, tile);
}

/* Records the moves since the last stage, if there are any, as this one. */
void placer_end_stage(struct placer *placer, struct stage stage);

/* Moves the blank one cell. */
void placer_step(struct placer *placer, enum direction direction);

/* Moves the blank by the letters u, d, l and r, as seen in the frame. */
void placer_play(struct placer *placer, struct grid_frame frame, const char *letters);

/* Takes the blank to `target` by a shortest path, which locked cells must not be able to trap. */
void placer_walk(struct placer *placer, struct point target);

/* Takes the blank to `target`, one of the eight cells around `centre`, leaving the tile on `centre`
 * alone. The unlocked ones among those eight must be connected. */
void placer_walk_around(struct placer *placer, struct point centre, struct point target);

/* Moves a tile to `target`. Each of its steps costs three moves if it turns a corner, and five if
 * it goes straight on. Neither the tile nor the blank may be shut in a dead end. */
void placer_move_tile(struct placer *placer, struct point tile, struct point target);

/* The routines below fill the top row of a frame. The frame must be at least 2 wide and 3 high, and
 * hold the blank and the tiles to be placed. */

/* Moves a tile to the row's first unlocked cell, which must not be its last, and locks it. */
void placer_place_tile(struct placer *placer, struct point tile, struct point cell);

/* Brings home and locks all of the row but its last two tiles. */
void placer_place_row_start(struct placer *placer, struct grid_frame frame);

/* Puts two tiles on the last two cells of the row, in that order, and locks them. The rest of the
 * row must be locked. Returns true if they met in the wrong order and had to be exchanged. */
bool placer_place_pair(struct placer *placer, struct grid_frame frame, struct point first,
                       struct point second);

/* Calls placer_place_pair() for the two tiles that belong on those cells. */
bool placer_place_row_end(struct placer *placer, struct grid_frame frame);

#endif
