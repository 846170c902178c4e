/* One try at replacing a stretch of a solution, or all of it, by something shorter. */
#ifndef FIFTEEN_BEAM_GRAPH_ATTEMPT_H
#define FIFTEEN_BEAM_GRAPH_ATTEMPT_H

#include "beam/graph/descent.h"

struct attempt {
    size_t first; /* The stretch. */
    size_t end;
    bool is_backwards; /* Search from its last board to its first. */
    /* What the beam leaves undone is constructed, if this long remains. */
    double seconds_to_construct;
    struct descent_plan plan;
    /* What came of it. */
    fifteen_status status; /* Bare. */
    uint64_t nodes;
    bool has_arrived; /* The slides lead from the first board to the last. */
    fifteen_moves moves;
};

/* Needs no `plan.atlas`. Safe on any thread. The caller clears the slides. */
void attempt_run(struct attempt *attempt, const struct graph_problem *problem,
                 const fifteen_moves *solution);

#endif
