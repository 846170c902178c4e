/* Shortening a layout's solution for as long as there is time, in rounds of beam searches. */
#ifndef FIFTEEN_BEAM_GRAPH_IMPROVE_H
#define FIFTEEN_BEAM_GRAPH_IMPROVE_H

#include "base/budget.h"
#include "beam/graph/evaluation.h"
#include "model/solution.h"

/* What one call leaves for the next on the same board. Start it zeroed. */
struct tuning {
    struct cost_params params;
    uint32_t width;
};

struct improve_request {
    const struct state_space *space;
    fifteen_moves *best;        /* A solution, which is replaced by shorter ones. */
    fifteen_solution *solution; /* Has the lower bound, and gets the nodes. */
    struct tuning *tuning;
    struct budget *budget;
    double seconds_to_construct; /* As the first solution took. */
    uint64_t node_budget;
    bool is_repeatable; /* Do the same whatever the number of threads. */
};

/* Ends when the bound is met or the time or the budget is spent; there must be one or the other.
 * Returns a bare status, FIFTEEN_OK in those cases. For the calling thread only. */
fifteen_status improve_slides(const struct improve_request *request);

#endif
