/* Making moves shorter without changing what they do. */
#ifndef FIFTEEN_SHORTEN_SHORTEN_H
#define FIFTEEN_SHORTEN_SHORTEN_H

#include "base/budget.h"
#include "model/grid_problem.h"
#include "model/moves.h"

struct shortening {
    const struct budget *budget;
    /* The most nodes to generate, give or take one for each move; UINT64_MAX leaves it
     * to the budget. The result depends on this alone, unless the budget ends the work first. */
    uint64_t max_nodes;
    unsigned threads; /* 0 or 1 stays on the calling thread, which may be any. */
    uint64_t nodes;   /* Generated so far: the call adds to it, and counts it against the budget. */
};

/* Cuts loops out of moves that are legal from `start`, then replaces ever larger windows of them by
 * shorter ones, until the budget is spent or no window can grow. The moves need not solve anything.
 *
 * Whatever the status, the moves keep their effect and are no longer than before. It comes bare:
 * FIFTEEN_OK, FIFTEEN_NO_MEMORY, or what budget_poll() said. */
fifteen_status shorten_moves(const struct grid_problem *start, fifteen_moves *moves,
                             struct shortening *shortening);

#endif
