/* The greedy method: place the first row and the first column, then solve the rest likewise. */
#ifndef FIFTEEN_SOLVE_CONSTRUCT_GREEDY_H
#define FIFTEEN_SOLVE_CONSTRUCT_GREEDY_H

#include "puzzle/moves.h"
#include "puzzle/position.h"

/* Appends a solution of a solvable position, in time linear in its cells and the moves. Tiles that
 * are home when their turn comes cost nothing. Safe on any thread; sets no error message. */
fifteen_status greedy_solve(const struct position *position, fifteen_moves *moves);

#endif
