/* A problem for the solvers of any puzzle: tiles on a graph, and where they should be. Tile 0 is a
 * blank, tiles may be identical, and the two arrays hold the same tiles. It owns nothing. */
#ifndef FIFTEEN_MODEL_GRAPH_PROBLEM_H
#define FIFTEEN_MODEL_GRAPH_PROBLEM_H

#include "model/graph.h"

#include <fifteen/board.h>

struct graph_problem {
    fifteen_context *context;
    const struct graph *graph;
    const uint32_t *tiles;
    const uint32_t *goal;
};

/* The goal must match the board, and both must outlast the problem. For the calling thread only. */
fifteen_status graph_problem_of(const fifteen_board *board, const fifteen_board *goal,
                                struct graph_problem *problem);

#endif
