/* Solving a position once, by beam search, with greedy to see that it always gets to the end. */
#ifndef FIFTEEN_BEAM_GRID_PASS_H
#define FIFTEEN_BEAM_GRID_PASS_H

#include "beam/grid/run.h"

/* Appends a solution of a solvable position whose sides are at least 2, even when the status says
 * that the search was cut short. Only after FIFTEEN_NO_MEMORY is there none. */
fifteen_status pass_solve(const struct grid_problem *problem, struct run_request request,
                          fifteen_moves *moves);

#endif
