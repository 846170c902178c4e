/* The proof that every even permutation can be reached, as a method: with the blank at home, write
 * the board as 3-cycles, and play each as a conjugate of one turn of the tiles in a corner. */
#ifndef FIFTEEN_CONSTRUCT_GRID_CYCLES_H
#define FIFTEEN_CONSTRUCT_GRID_CYCLES_H

#include "model/grid_problem.h"
#include "model/moves.h"
#include "model/stages.h"

/* Appends a solution of a solvable position, and its stages. Safe on any thread; sets no error. */
fifteen_status cycles_solve(const struct grid_problem *problem, fifteen_moves *moves,
                            struct stages *stages);

#endif
