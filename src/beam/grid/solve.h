/* Searching within a budget: a beam on all threads, as wide as can be paid for, or else a rush. */
#ifndef FIFTEEN_BEAM_GRID_SOLVE_H
#define FIFTEEN_BEAM_GRID_SOLVE_H

#include "beam/common/quota.h"
#include "beam/grid/search.h"

struct grid_beam_request {
    struct quota *quota;
    const struct network *network; /* Built from the fitted weights. */
    double reserve;                /* Aim to leave this much of the budget. */
    size_t widest;
    uint64_t longest; /* Longer solutions are of no interest. */
    uint64_t variant; /* As for a beam. */
};

/* The width at which a search from that Manhattan distance would spend `amount` of the budget. */
double grid_beam_affordable_width(const struct quota *quota, struct grid grid, uint64_t distance,
                                  double amount);

/* The greatest width that the memory limit allows, beside a few copies of the best moves. 0 if it
 * allows no search. */
size_t grid_beam_widest(const struct quota *quota, struct grid grid);

/* Solving a position once, by beam search, with greedy to see that it always gets to the end. */

/* Appends a solution of a solvable position whose sides are at least 2, even when the status says
 * that the search was cut short. Only after FIFTEEN_NO_MEMORY is there none. */
fifteen_status grid_beam_solve(const struct grid_problem *problem, struct grid_beam_request request,
                               fifteen_moves *moves);

#endif
