/* Upper bounds on how many boards can reach a goal, and on how far away they lie. */
#ifndef FIFTEEN_SCRAMBLE_DISTANCE_H
#define FIFTEEN_SCRAMBLE_DISTANCE_H

#include "base/random.h"
#include "model/board.h"
#include "scramble/sphere.h"

/* Stands for this and every larger number. */
#define COUNTLESS UINT32_MAX

struct size_bounds {
    uint32_t boards;
    uint32_t distance;
};

/* The first chooses between procedures, so it must never be sharpened. The second may be. */
fifteen_status size_bounds_find(const fifteen_board *goal, struct size_bounds *bounds);

/* Boards whose shortest solution has a given length. */

enum { MAX_DISTANCE = 1000 * 1000 };

/* Start one zeroed, but for the first two fields. The rest is kept from board to board. */
struct distance_dealer {
    const fifteen_board *goal; /* It must have a move. */
    uint32_t distance;
    struct size_bounds bounds;
    struct sphere sphere;
};

fifteen_status distance_deal(struct distance_dealer *dealer, struct random *random,
                             const fifteen_limits *limits, fifteen_board *board);
void distance_dealer_free(struct distance_dealer *dealer);

#endif
