/* The greedy method: place the first row and the first column, then solve the rest likewise. */
#ifndef FIFTEEN_CONSTRUCT_GRID_GREEDY_H
#define FIFTEEN_CONSTRUCT_GRID_GREEDY_H

#include "model/grid_problem.h"
#include "model/moves.h"

/* Appends a solution of a solvable position, in time linear in its cells and the moves. Tiles that
 * are home when their turn comes cost nothing. Safe on any thread; sets no error message. */
fifteen_status greedy_solve(const struct grid_problem *problem, fifteen_moves *moves);

#endif
