/* What the kernels for a flat grid have in common: a step is the way that the one blank goes. */
#ifndef FIFTEEN_IDA_GRID_STEPS_H
#define FIFTEEN_IDA_GRID_STEPS_H

#include "model/grid_problem.h"

/* A grid is bipartite, so every solution has the same parity. */
enum { GRID_STRIDE = 2 };

/* Every direction that stays on the grid after the path, but for the way back. */
static inline size_t grid_next_steps(const struct grid_problem *problem, const uint8_t *path,
                                     size_t length, uint8_t *steps)
{
    uint32_t blank = problem->blank;
    for (size_t i = 0; i < length; i++)
        blank = grid_step(problem->grid, blank, path[i]);
    size_t count = 0;
    for (enum direction direction = UP; direction < DIRECTIONS; direction++)
        if (grid_can_step(problem->grid, blank, direction) &&
            (length == 0 || path[length - 1] != direction_reversed(direction)))
            steps[count++] = (uint8_t)direction;
    return count;
}

#endif
