/* The method that a person can follow: row by row, ending with five steps for the last. */
#ifndef FIFTEEN_SOLVE_CONSTRUCT_ROWS_H
#define FIFTEEN_SOLVE_CONSTRUCT_ROWS_H

#include "puzzle/moves.h"
#include "puzzle/position.h"
#include "solve/construct/stages.h"

/* Appends a solution of a solvable position, and its stages. Safe on any thread; sets no error. */
fifteen_status rows_solve(const struct position *position, fifteen_moves *moves,
                          struct stages *stages);

#endif
