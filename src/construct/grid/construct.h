/* The methods that build a solution without searching: greedy, rows and cycles. */
#ifndef FIFTEEN_CONSTRUCT_GRID_CONSTRUCT_H
#define FIFTEEN_CONSTRUCT_GRID_CONSTRUCT_H

#include "model/grid_problem.h"
#include "model/solution.h"

/* Solves a solvable position by rows or by cycles if `method` is one of those, and otherwise
 * greedily, and offers the moves and their stages to the solution. Safe on any thread; the status
 * comes bare. */
fifteen_status construct_solve(const struct grid_problem *problem, fifteen_method method,
                               fifteen_solution *solution);

#endif
