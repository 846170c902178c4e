/* The methods that build a solution without searching: greedy, rows and cycles. */
#ifndef FIFTEEN_SOLVE_CONSTRUCT_CONSTRUCT_H
#define FIFTEEN_SOLVE_CONSTRUCT_CONSTRUCT_H

#include "puzzle/position.h"
#include "solve/solution.h"

/* Solves a solvable position by rows or by cycles if `method` is one of those, and otherwise
 * greedily, and offers the moves and their stages to the solution. Safe on any thread; the status
 * comes bare. */
fifteen_status construct_solve(const struct position *position, fifteen_method method,
                               fifteen_solution *solution);

#endif
