/* Moves for any puzzle on any graph, in polynomial time. docs/reachability.md has the method. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_CONSTRUCT_H
#define FIFTEEN_CONSTRUCT_GRAPH_CONSTRUCT_H

#include "base/budget.h"
#include "model/graph_problem.h"
#include "model/moves.h"

enum { GRAPH_CONSTRUCT_MAX_CELLS = 20 * 1000, GRAPH_CONSTRUCT_MAX_SLIDES = 20 * 1000 * 1000 };
/* Misplaced tiles times edges. Past this, the searches below are likely to pass their limit. */
enum { GRAPH_CONSTRUCT_MAX_SIZE = 2 * 1000 * 1000 * 1000 };

/* Fills `slides`, which must be empty, with moves from the tiles to the goal, the same on every
 * run. Safe on any thread: it fails with a bare status and leaves `slides` empty. That status is
 * FIFTEEN_UNSOLVABLE, FIFTEEN_NO_MEMORY, or FIFTEEN_UNSUPPORTED for a puzzle past either limit, or
 * one whose searches would follow more than three thousand million edges. `budget` may be NULL. It
 * is polled only after long stretches of work, so a short construction always ends. */
fifteen_status graph_construct(const struct graph_problem *problem, const struct budget *budget,
                               fifteen_moves *moves);

/* A lower bound for boards that are too large for an atlas. */

/* Sums each tile's distance from the nearest cell where the goal has its like. The board must be
 * solvable. Past a fixed amount of work, each tile that is not at home counts 1. Returns false if
 * memory ran out. */
bool graph_distance_bound(const struct graph_problem *problem, uint64_t *sum);

#endif
