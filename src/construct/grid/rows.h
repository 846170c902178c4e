/* The method that a person can follow: row by row, ending with five steps for the last. */
#ifndef FIFTEEN_CONSTRUCT_GRID_ROWS_H
#define FIFTEEN_CONSTRUCT_GRID_ROWS_H

#include "model/grid_problem.h"
#include "model/moves.h"
#include "model/stages.h"

/* Appends a solution of a solvable position, and its stages. Safe on any thread; sets no error. */
fifteen_status rows_solve(const struct grid_problem *problem, fifteen_moves *moves,
                          struct stages *stages);

#endif
