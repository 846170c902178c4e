/* Cells as coordinates, and frames that let one routine serve every side and corner of a board. */
#ifndef FIFTEEN_CONSTRUCT_GRID_POINT_H
#define FIFTEEN_CONSTRUCT_GRID_POINT_H

#include "model/grid.h"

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

/* A rectangle of cells, turned or mirrored so that `origin` is its top left corner. */
struct frame {
    struct point origin;
    enum direction right;
    enum direction down;
    int32_t width;
    int32_t height;
};

static inline struct frame frame_of(struct grid grid)
{
    return (struct frame){{0, 0}, RIGHT, DOWN, (int32_t)grid.width, (int32_t)grid.height};
}

/* The board's cell at these coordinates of the frame. */
static inline struct point frame_at(struct frame frame, int32_t x, int32_t y)
{
    return point_moved(point_moved(frame.origin, frame.right, x), frame.down, y);
}

/* The frame's coordinates for one of its cells. */
static inline struct point frame_locate(struct frame frame, struct point cell)
{
    int32_t x = abs(cell.x - frame.origin.x);
    int32_t y = abs(cell.y - frame.origin.y);
    return direction_is_vertical(frame.down) ? (struct point){x, y} : (struct point){y, x};
}

/* The board's direction for one of the frame's. */
static inline enum direction frame_direction(struct frame frame, enum direction direction)
{
    enum direction forward = direction_is_vertical(direction) ? frame.down : frame.right;
    return direction >= RIGHT ? forward : direction_reversed(forward);
}

static inline struct frame frame_transposed(struct frame frame)
{
    return (struct frame){frame.origin, frame.down, frame.right, frame.height, frame.width};
}

/* With left and right exchanged. */
static inline struct frame frame_mirrored(struct frame frame)
{
    frame.origin = frame_at(frame, frame.width - 1, 0);
    frame.right = direction_reversed(frame.right);
    return frame;
}

static inline struct frame frame_upside_down(struct frame frame)
{
    return frame_transposed(frame_mirrored(frame_transposed(frame)));
}

/* The same cells, upside down if that is needed to keep `point` out of the top row. */
static inline struct frame frame_sparing(struct frame frame, struct point point)
{
    return frame_locate(frame, point).y == 0 ? frame_upside_down(frame) : frame;
}

static inline struct frame frame_without_top_row(struct frame frame)
{
    frame.origin = frame_at(frame, 0, 1);
    frame.height--;
    return frame;
}

#endif
