/* One beam search on a graph, from the start towards the goal, on one thread. */
#ifndef FIFTEEN_BEAM_GRAPH_SEARCH_H
#define FIFTEEN_BEAM_GRAPH_SEARCH_H

#include "beam/common/quota.h"
#include "beam/graph/evaluation.h"
#include "model/moves.h"

struct graph_beam_options {
    const struct state_space *space;
    struct beam_arena *arena; /* Is rewound, and keeps its memory for the next search. */
    struct cost_params params;
    uint32_t width;
    uint64_t seed;
    uint64_t memory;         /* For the layers and their links. It must be enough for the width. */
    uint64_t length_to_beat; /* The search gives up before its moves are this long. */
    uint64_t node_budget;
    const struct quota *quota; /* Only its budget is polled. The caller charges the nodes. */
    bool reports_progress;     /* Only the calling thread may. */
};

struct graph_beam_outcome {
    uint64_t nodes;
    /* Until the beam first fills, it is a breadth-first search. This many of its first layers held
     * every board at their depth, and not the goal. So no solution has fewer moves, unless two
     * hashes collided. */
    size_t exhausted_layers;
};

/* The greatest width that this memory is enough for, which may be 0. */
uint32_t graph_beam_widest(const struct state_space *space, uint64_t memory);

/* Appends slides that reach the goal or, if the search gives up, the nearest board that it found.
 * The result depends on the options alone. Sets no message. */
fifteen_status graph_beam_run(const struct graph_beam_options *options, fifteen_moves *moves,
                              struct graph_beam_outcome *outcome);

#endif
