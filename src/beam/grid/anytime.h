/* Ever shorter solutions for a board of any size, for as long as there is time or effort. */
#ifndef FIFTEEN_BEAM_GRID_ANYTIME_H
#define FIFTEEN_BEAM_GRID_ANYTIME_H

#include "base/budget.h"
#include "model/grid_problem.h"
#include "model/solution.h"

/* For the calling thread. The solution must hold one sequence of moves that solves the position,
 * and a true lower bound. It gets the shortest moves found, whatever the status.
 *
 * That comes bare: FIFTEEN_OK if the length has met the bound, FIFTEEN_TIME_LIMIT when the time or
 * effort is spent, FIFTEEN_MEMORY_LIMIT if no search fits, FIFTEEN_CANCELLED or FIFTEEN_NO_MEMORY.
 */
fifteen_status anytime_solve(const struct grid_problem *problem,
                             const fifteen_solve_options *options, struct budget *budget,
                             fifteen_solution *solution);

#endif
