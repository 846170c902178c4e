/* Rectangles of a grid, and the problems that can be solved in place of another: a rectangle of it,
 * or its inverse. */
#ifndef FIFTEEN_BEAM_GRID_REGION_H
#define FIFTEEN_BEAM_GRID_REGION_H

#include "model/grid_problem.h"
#include "model/moves.h"

/* Columns and rows, the last of each excluded. */
struct grid_box {
    uint32_t left, top, right, bottom;
};

static inline struct grid box_grid(struct grid_box box)
{
    return (struct grid){box.right - box.left, box.bottom - box.top};
}

/* The box that holds only this cell. */
struct grid_box box_of_cell(struct grid grid, uint32_t cell);
/* The smallest box that holds both. */
struct grid_box box_with_cell(struct grid_box box, struct grid grid, uint32_t cell);

/* The box with a margin, as far as the grid goes. */
struct grid_box box_widened(struct grid_box box, struct grid grid, uint32_t margin);

/* The smallest box that holds the blank, its home and all misplaced tiles. */
struct grid_box region_unsolved(const struct grid_problem *problem);

/* Crops the problem to a box that contains region_unsolved(). Moves mean the same before and after.
 * The problem stays solvable if both sides are at least 2. */
void region_crop(struct grid_problem *problem, struct grid_box box);

/* Makes the problem of going from the goal back to the start. Its solutions, inverted, solve the
 * original. False if memory ran out. */
bool region_inverse(const struct grid_problem *problem, struct grid_problem *inverse);

void region_play(struct grid_problem *problem, const uint8_t *steps, size_t count);

#endif
