/* Dealing boards whose shortest solution has a given length. */
#ifndef FIFTEEN_SCRAMBLE_DISTANCE_H
#define FIFTEEN_SCRAMBLE_DISTANCE_H

#include "base/random.h"
#include "bfs/layers.h"
#include "model/board.h"

enum { MAX_DISTANCE = 1000 * 1000 };

/* Stands for this and every larger number. */
#define COUNTLESS UINT32_MAX

/* Upper bounds on how many boards can reach a goal, and on how far away they lie. */
struct size_bounds {
    uint32_t boards; /* It chooses how a seed's boards are dealt, so it must never be improved. */
    uint32_t distance;
};

fifteen_status size_bounds_find(const fifteen_board *goal, fifteen_metric metric,
                                struct size_bounds *bounds);

/* Start one zeroed, but for the first three fields. The rest is kept from board to board. */
struct distance_dealer {
    const fifteen_board *goal; /* It must have a legal move. */
    uint32_t distance;
    fifteen_metric metric;
    struct size_bounds bounds;
    struct goal_bfs search; /* On a puzzle that is small enough to list the boards. */
};

fifteen_status distance_deal(struct distance_dealer *dealer, struct random *random,
                             const fifteen_limits *limits, fifteen_board *board);
void distance_dealer_free(struct distance_dealer *dealer);

#endif
