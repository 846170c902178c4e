/* Turning a board so that its tables are those of as many other boards as can be: no wider than
 * high, with the blank's home in the top left quarter. */
#ifndef FIFTEEN_MODEL_ORIENTATION_H
#define FIFTEEN_MODEL_ORIENTATION_H

#include "model/grid_problem.h"

struct frame {
    struct grid grid; /* As the user has it. */
    bool mirrored;    /* Left to right, and then */
    bool flipped;     /* top to bottom, and then */
    bool transposed;
};

struct frame frame_for(struct grid grid, uint32_t blank_home);

struct grid frame_grid(struct frame frame);
uint32_t frame_cell(struct frame frame, uint32_t cell);

/* False if memory ran out. */
bool frame_position(struct frame frame, const struct grid_problem *problem,
                    struct grid_problem *turned);

/* What a move on the turned board is on the user's. */
enum direction frame_direction_back(struct frame frame, enum direction direction);

#endif
