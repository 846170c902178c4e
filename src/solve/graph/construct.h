/* Moves for any puzzle on any graph, in polynomial time. docs/reachability.md has the method. */
#ifndef FIFTEEN_SOLVE_GRAPH_CONSTRUCT_H
#define FIFTEEN_SOLVE_GRAPH_CONSTRUCT_H

#include "puzzle/layout.h"
#include "puzzle/slides.h"

enum { GRAPH_CONSTRUCT_MAX_CELLS = 20 * 1000, GRAPH_CONSTRUCT_MAX_SLIDES = 20 * 1000 * 1000 };

/* Fills `slides`, which must be empty, with moves from the tiles to the goal, the same on every
 * run. Safe on any thread: it fails with a bare status and leaves `slides` empty. That status is
 * FIFTEEN_UNSOLVABLE, FIFTEEN_NO_MEMORY, or FIFTEEN_UNSUPPORTED for a puzzle past either limit, or
 * one whose searches would follow more than a thousand million edges. */
fifteen_status graph_construct(const struct layout *layout, struct slides *slides);

#endif
