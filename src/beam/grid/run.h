/* Searching within a budget: a beam on all threads, as wide as can be paid for, or else a rush. */
#ifndef FIFTEEN_BEAM_GRID_RUN_H
#define FIFTEEN_BEAM_GRID_RUN_H

#include "beam/grid/beam.h"
#include "beam/grid/quota.h"

struct run_request {
    struct quota *quota;
    const struct network *network; /* Built from the fitted weights. */
    double reserve;                /* Aim to leave this much of the budget. */
    size_t widest;
    uint64_t longest; /* Longer solutions are of no interest. */
    uint64_t variant; /* As for a beam. */
};

/* The width at which a search from that Manhattan distance would spend `amount` of the budget. */
double run_affordable_width(const struct quota *quota, struct grid grid, uint64_t distance,
                            double amount);

/* The greatest width that the memory limit allows, beside a few copies of the best moves. 0 if it
 * allows no search. */
size_t run_widest(const struct quota *quota, struct grid grid);

/* Plays and appends a rush, for as long as the budget would not pay for a fair beam from there.
 * Stops short as run_beam() does. */
fifteen_status run_rush(struct grid_problem *problem, const struct run_request *request,
                        fifteen_moves *moves);

/* Appends moves that lead towards the goal, and says why there are no more. With any status but
 * FIFTEEN_OK the search was cut short, early enough for greedy to finish by the deadline. */
fifteen_status run_beam(const struct grid_problem *problem, const struct run_request *request,
                        fifteen_moves *moves, enum beam_state *state);

#endif
