/* Making moves shorter without changing what they do: first cycles are removed, and then ever
 * longer windows of the moves are each replaced by a shorter path between the same two boards. The
 * moves must be legal from the start, but need not solve anything. docs/internals/shortening.md has
 * more.
 *
 * Whatever the status, the moves keep their effect. It is FIFTEEN_OK, FIFTEEN_NO_MEMORY, or what
 * budget_poll() said, and no message is set. */
#ifndef FIFTEEN_SHORTEN_SHORTEN_H
#define FIFTEEN_SHORTEN_SHORTEN_H

#include "base/budget.h"
#include "model/grid_problem.h"
#include "model/moves.h"

struct shortening {
    const struct budget *budget;
    /* The most nodes to generate, give or take one for each move; UINT64_MAX leaves it to the
     * budget. The result depends on this alone, unless the budget ends the work first. */
    uint64_t max_nodes;
    unsigned threads; /* 0 or 1 stays on the calling thread, which may be any. */
    uint64_t nodes;   /* Generated so far. Each call adds to it, and counts it against max_nodes. */
};

/* Shortens moves on a grid in the single-tile metric, until the nodes or the budget are spent or no
 * window can grow. They never get longer. */
fifteen_status shorten_moves(const struct grid_problem *start, fifteen_moves *moves,
                             struct shortening *shortening);

enum shortening_depth {
    SHORTEN_QUICKLY, /* Only short windows: on a grid, those that QUICK_NODES a move can search. */
    SHORTEN_FULLY,
};
enum { QUICK_NODES = 50 };

/* Shortens moves on any board, in either metric. They must be in the encoding that the board uses.
 * For the calling thread only. */
fifteen_status shorten_on_board(const fifteen_board *start, fifteen_metric metric,
                                enum shortening_depth depth, fifteen_moves *moves,
                                struct shortening *shortening);

#endif
