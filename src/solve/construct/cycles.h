/* The proof that every even permutation can be reached, as a method: with the blank at home, write
 * the board as 3-cycles, and play each as a conjugate of one turn of the tiles in a corner. */
#ifndef FIFTEEN_SOLVE_CONSTRUCT_CYCLES_H
#define FIFTEEN_SOLVE_CONSTRUCT_CYCLES_H

#include "puzzle/moves.h"
#include "puzzle/position.h"
#include "solve/construct/stages.h"

/* Appends a solution of a solvable position, and its stages. Safe on any thread; sets no error. */
fifteen_status cycles_solve(const struct position *position, fifteen_moves *moves,
                            struct stages *stages);

#endif
