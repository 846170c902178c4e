/* Solves any puzzle on any graph in polynomial time, with no claim to be short.
 * docs/internals/construction.md describes the method. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_CONSTRUCT_H
#define FIFTEEN_CONSTRUCT_GRAPH_CONSTRUCT_H

#include "base/budget.h"
#include "model/moves.h"
#include "model/state_space.h"

enum { GRAPH_CONSTRUCT_MAX_CELLS = 20 * 1000, GRAPH_CONSTRUCT_MAX_SLIDES = 20 * 1000 * 1000 };
/* The most misplaced tiles times edges that graph_construct() is likely to manage. */
enum { GRAPH_CONSTRUCT_MAX_SIZE = 2 * 1000 * 1000 * 1000 };

/* Fills `moves`, which must be empty, with slides that solve the problem, the same on every run.
 * Safe on any thread, and sets no message. On failure `moves` stays empty, and the status is
 * FIFTEEN_UNSOLVABLE, FIFTEEN_NO_MEMORY, what budget_poll() said, or FIFTEEN_UNSUPPORTED: too many
 * cells or slides, or more than 3,000,000,000 edges followed.
 *
 * `budget` may be NULL. It is polled only after long stretches of work, so a short construction
 * always finishes. */
fifteen_status graph_construct(const struct graph_problem *problem, const struct budget *budget,
                               fifteen_moves *moves);

/* The same, with a lower limit on the slides, and so on the memory. */
fifteen_status graph_construct_within(const struct graph_problem *problem,
                                      const struct budget *budget, uint64_t most_slides,
                                      fifteen_moves *moves);

/* A lower bound on a solution's length, for graphs too large for a state_space: the sum of each
 * tile's distance from the nearest cell where the goal has an identical tile. After a fixed amount
 * of work, each remaining misplaced tile counts 1. The problem must be solvable. Returns false if
 * memory ran out. */
bool graph_distance_bound(const struct graph_problem *problem, uint64_t *sum);

#endif
