/* Removing the moves that change nothing. A cycle is a run of moves that ends on the board that it
 * began on; the shortest is a move and its undoing. Both functions take linear time, are safe on
 * any thread, and need moves that are legal from the problem's start. */
#ifndef FIFTEEN_SHORTEN_CYCLES_H
#define FIFTEEN_SHORTEN_CYCLES_H

#include "base/budget.h"
#include "model/grid_problem.h"
#include "model/moves.h"
#include "model/state_space.h"

/* Works on 65,535 moves at a time, so that its table stays in cache, and misses a cycle that lies
 * across two such blocks. The moves keep their effect whatever the status. Sets no message. */
fifteen_status remove_grid_cycles(const struct grid_problem *start, fifteen_moves *moves,
                                  const struct budget *budget);

/* Also removes each round trip of a tile whose cell no other tile used meanwhile, which with
 * several blanks need not be a cycle. If memory runs out, sets `failed`. */
void remove_graph_cycles(const struct graph_problem *problem, fifteen_moves *slides);

#endif
