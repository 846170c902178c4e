/* One pass: solving a grid problem once within a quota, by a beam search on all threads that is as
 * wide as the quota allows. The greedy construction takes over wherever the beam fails. */
#ifndef FIFTEEN_BEAM_GRID_SOLVE_H
#define FIFTEEN_BEAM_GRID_SOLVE_H

#include "beam/common/quota.h"
#include "beam/grid/search.h"

struct grid_beam_request {
    struct quota *quota;
    const struct network *network; /* Built from the fitted weights. */
    double reserve;                /* Aim to leave this much of the quota. */
    size_t widest;
    uint64_t longest; /* Longer solutions are of no interest. */
    uint64_t variant; /* As in grid_beam_options. */
};

/* The width at which a search from this Manhattan distance would spend `amount` of the quota. */
double grid_beam_affordable_width(const struct quota *quota, struct grid grid, uint64_t distance,
                                  double amount);

/* The greatest width that the memory limit allows, beside all else that a pass holds. 0 if not even
 * the narrowest beam fits. */
size_t grid_beam_widest(const struct quota *quota, struct grid grid);

/* Appends a solution of a solvable problem whose sides are at least 2, even when the status says
 * that the search was cut short. Only after FIFTEEN_NO_MEMORY is there none. Sets no message. */
fifteen_status grid_beam_solve(const struct grid_problem *problem, struct grid_beam_request request,
                               fifteen_moves *moves);

#endif
