/* The invariant of a grid with one blank and distinct tiles. A move is one swap and one step of the
 * blank, so the swaps that would sort a position and the blank's distance from home keep their sum
 * odd or even. Where both sides are at least 2, that is the only obstacle. */
#ifndef FIFTEEN_THEORY_PARITY_H
#define FIFTEEN_THEORY_PARITY_H

#include "model/grid_problem.h"

/* These are safe on any thread: they fail only with a bare FIFTEEN_NO_MEMORY, and allocate nothing
 * up to 64x64. */

/* The fewest swaps of any two cells, the blank's included, that would sort the position. */
fifteen_status parity_count_swaps(const struct grid_problem *problem, uint32_t *swaps);

/* Right for every rectangle, a single row or column included. */
fifteen_status parity_solvable(const struct grid_problem *problem, bool *solvable);

#endif
