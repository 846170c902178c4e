/* Parts of a position, and other views of it, that can be solved in its place. */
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

/* The smallest box round one cell, and then round more. */
struct grid_box box_of_cell(struct grid grid, uint32_t cell);
struct grid_box box_with_cell(struct grid_box box, struct grid grid, uint32_t cell);

/* The box with a margin, as far as the grid goes. */
struct grid_box box_widened(struct grid_box box, struct grid grid, uint32_t margin);

/* The smallest box round the blank, its home and all misplaced tiles. */
struct grid_box region_unsolved(const struct grid_problem *problem);

/* Cuts the position down to a box that holds all of those. Moves mean the same in either. It stays
 * solvable if both sides are at least 2. */
void region_crop(struct grid_problem *problem, struct grid_box box);

/* The way from the goal back to the position, as a position: its solutions, inverted, solve the
 * first. False if memory ran out. */
bool region_inverse(const struct grid_problem *problem, struct grid_problem *inverse);

void region_play(struct grid_problem *problem, const uint8_t *steps, size_t count);

#endif
