/* Upper bounds on how many boards can reach a goal, and on how far away they lie. */
#ifndef FIFTEEN_SCRAMBLE_BOUNDS_H
#define FIFTEEN_SCRAMBLE_BOUNDS_H

#include "model/board.h"

/* Stands for this and every larger number. */
#define COUNTLESS UINT32_MAX

struct bounds {
    uint32_t boards;
    uint32_t distance;
};

/* The first chooses between procedures, so it must never be sharpened. The second may be. */
fifteen_status bounds_find(const fifteen_board *goal, struct bounds *bounds);

#endif
