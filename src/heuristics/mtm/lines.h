/* Pushes as the kernels of the metric mtm name them.
 *
 * A grid's lines are numbered columns first, then rows. A push takes the blank along one line and
 * into another that crosses it, along which the next push must go. That line is the push's step. */
#ifndef FIFTEEN_HEURISTICS_MTM_LINES_H
#define FIFTEEN_HEURISTICS_MTM_LINES_H

#include "ida/kernel.h"

enum axis { AXIS_COLUMNS, AXIS_ROWS, AXES };

static inline enum axis axis_other(enum axis axis)
{
    return axis == AXIS_ROWS ? AXIS_COLUMNS : AXIS_ROWS;
}

/* The way from one of its lines to the next, or back. */
static inline enum direction axis_heading(enum axis axis, bool is_back)
{
    if (axis == AXIS_ROWS)
        return is_back ? UP : DOWN;
    return is_back ? LEFT : RIGHT;
}

static inline unsigned lines_first(struct grid grid, enum axis axis)
{
    return axis == AXIS_ROWS ? grid.width : 0;
}

static inline unsigned lines_count(struct grid grid, enum axis axis)
{
    return axis == AXIS_ROWS ? grid.height : grid.width;
}

static inline enum axis line_axis(struct grid grid, unsigned line)
{
    return line < grid.width ? AXIS_COLUMNS : AXIS_ROWS;
}

static inline unsigned line_through(struct grid grid, uint32_t cell, enum axis axis)
{
    return axis == AXIS_ROWS ? grid.width + cell / grid.width : cell % grid.width;
}

/* The way the blank must go to reach a line that it is not in. */
static inline enum direction line_heading(struct grid grid, uint32_t blank, unsigned line)
{
    enum axis axis = line_axis(grid, line);
    return axis_heading(axis, line < line_through(grid, blank, axis));
}

static inline bool line_holds(struct grid grid, unsigned line, uint32_t cell)
{
    return line_through(grid, cell, line_axis(grid, line)) == line;
}

/* Begins a kernel whose steps are lines of the canonical board, leaving it to set `estimate`,
 * `scratch_bytes` and `explore`. */
struct kernel kernel_for_lines(const struct problem *problem);

#endif
