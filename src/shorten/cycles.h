/* Cutting out moves that lead back to a board already seen, a step straight back included. */
#ifndef FIFTEEN_SHORTEN_CYCLES_H
#define FIFTEEN_SHORTEN_CYCLES_H

#include "base/budget.h"
#include "model/graph_problem.h"
#include "model/grid_problem.h"
#include "model/moves.h"

/* Works on 65,535 moves at a time, so that its table stays in cache, and misses a loop that lies
 * across two such blocks. The moves keep their effect whatever the status, which comes bare. */
fifteen_status remove_grid_cycles(const struct grid_problem *start, fifteen_moves *moves,
                                  const struct budget *budget);

/* Cutting from a solution the moves that change nothing. */

/* Cuts out each stretch that brings the whole board back to where it was, and each round trip of a
 * tile whose cell nobody needed meanwhile. The slides must be legal from the layout's start. Takes
 * linear time, and is safe on any thread. If memory runs out, sets `failed`. */
void remove_graph_cycles(const struct graph_problem *problem, fifteen_moves *slides);

#endif
