/* Turning a board so that its tables are those of as many other boards as can be: no wider than
 * high, with the blank's home in the top left quarter. */
#ifndef FIFTEEN_MODEL_ORIENTATION_H
#define FIFTEEN_MODEL_ORIENTATION_H

#include "model/grid_problem.h"

struct orientation {
    struct grid grid; /* As the user has it. */
    bool mirrored;    /* Left to right, and then */
    bool flipped;     /* top to bottom, and then */
    bool transposed;
};

struct orientation orientation_canonical(struct grid grid, uint32_t blank_home);

struct grid orientation_grid(struct orientation orientation);
uint32_t orientation_cell(struct orientation orientation, uint32_t cell);

/* False if memory ran out. */
bool orientation_problem(struct orientation orientation, const struct grid_problem *problem,
                         struct grid_problem *canonical);

/* What a move on the turned board is on the user's. */
enum direction orientation_direction_back(struct orientation orientation, enum direction direction);

#endif
