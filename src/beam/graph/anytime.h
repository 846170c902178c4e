/* The anytime search on graphs. */
#ifndef FIFTEEN_BEAM_GRAPH_ANYTIME_H
#define FIFTEEN_BEAM_GRAPH_ANYTIME_H

#include "beam/common/quota.h"
#include "beam/graph/evaluation.h"
#include "model/problem.h"

/* What one search learns for the next on the same problem. Start it zeroed. */
struct graph_tuning {
    struct cost_params params;
    uint32_t width;
};

/* The fields are those of anytime_request. */
struct graph_anytime_options {
    bool is_repeatable;
    double seconds_to_construct;
    struct graph_tuning *tuning;
};

/* anytime_improve() for a graph problem. */
fifteen_status graph_anytime_run(const struct problem *problem, struct quota *quota,
                                 struct graph_anytime_options options);

#endif
