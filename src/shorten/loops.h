/* Cutting out moves that lead back to a board already seen, a step straight back included. */
#ifndef FIFTEEN_SHORTEN_LOOPS_H
#define FIFTEEN_SHORTEN_LOOPS_H

#include "base/budget.h"
#include "model/grid_problem.h"
#include "model/moves.h"

/* Works on 65,535 moves at a time, so that its table stays in cache, and misses a loop that lies
 * across two such blocks. The moves keep their effect whatever the status, which comes bare. */
fifteen_status loops_cut(const struct grid_problem *start, fifteen_moves *moves,
                         const struct budget *budget);

#endif
