/* Anytime search: ever shorter solutions of a problem of any kind, by beam search, for as long as
 * there is time or effort. docs/internals/beam-search.md describes it. */
#ifndef FIFTEEN_BEAM_ANYTIME_H
#define FIFTEEN_BEAM_ANYTIME_H

#include "beam/graph/anytime.h"

struct anytime_request {
    const struct problem *problem; /* A graph must be ready for search. */
    /* Holds the incumbent, which solves the problem, and a true lower bound. It is offered each
     * gain before the next report of progress, and has the best complete moves whatever the status.
     */
    fifteen_solution *solution;
    struct budget *budget; /* Its memory limit covers all that the search allocates. */
    uint64_t max_nodes;    /* UINT64_MAX leaves it to the deadline, or with none to a default. */

    /* The rest is for graphs alone. On a grid, a limit on nodes is enough to make results repeat.
     */
    bool is_repeatable;          /* Give the same moves whatever the number of threads. */
    double seconds_to_construct; /* How long the first solution took to construct. */
    struct graph_tuning *tuning; /* Zeroed at first, and kept between calls on one problem. */
};

/* Gives FIFTEEN_OK if the incumbent meets the bound, FIFTEEN_TIME_LIMIT when the time or the nodes
 * are spent, FIFTEEN_MEMORY_LIMIT if no search fits, FIFTEEN_CANCELLED or FIFTEEN_NO_MEMORY. Sets
 * no message. For the calling thread only. */
fifteen_status anytime_improve(const struct anytime_request *request);

#endif
