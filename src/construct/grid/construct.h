/* The methods that solve a grid without searching: greedy, rows and cycles. docs/methods.md
 * describes them. Each needs a solvable problem, is safe on any thread, and sets no message. */
#ifndef FIFTEEN_CONSTRUCT_GRID_CONSTRUCT_H
#define FIFTEEN_CONSTRUCT_GRID_CONSTRUCT_H

#include "model/grid_problem.h"
#include "model/moves.h"
#include "model/solution.h"

/* Solves by rows or by cycles if `method` is one of those, and otherwise greedily, and offers the
 * moves and their stages to the solution. */
fifteen_status construct_solve(const struct grid_problem *problem, fifteen_method method,
                               fifteen_solution *solution);

/* Appends a solution, in time linear in the cells and the moves. A tile that is already home when
 * its turn comes costs nothing. */
fifteen_status greedy_solve(const struct grid_problem *problem, fifteen_moves *moves);

/* These append a solution, and the stages that explain it. */
fifteen_status rows_solve(const struct grid_problem *problem, fifteen_moves *moves,
                          struct stages *stages);
fifteen_status cycles_solve(const struct grid_problem *problem, fifteen_moves *moves,
                            struct stages *stages);

#endif
