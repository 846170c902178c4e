/* Exact searches that improve the best solution in small places. Each spends at most a share of
 * what is left of the budget, offers what it finds, and fails only with FIFTEEN_NO_MEMORY. */
#ifndef FIFTEEN_BEAM_GRID_POLISH_H
#define FIFTEEN_BEAM_GRID_POLISH_H

#include "beam/grid/quota.h"
#include "model/grid_problem.h"

enum { CORNER_CELLS = 16 };

/* Makes the last moves a shortest way within the corner that they keep to. If that is the whole
 * board, raises the lower bound too. */
fifteen_status polish_corner(const struct grid_problem *problem, struct quota *quota, double share);

/* Replaces windows of moves by shorter ones. */
fifteen_status polish_windows(const struct grid_problem *problem, struct quota *quota,
                              double share);

/* Offers the first `kept` of the best moves, followed by `ending`. */
fifteen_status polish_offer_ending(fifteen_solution *solution, size_t kept,
                                   const fifteen_moves *ending);

#endif
