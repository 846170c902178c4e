/* The pattern databases that a context keeps from board to board: those of its latest graph and
 * goal. For the calling thread only. */
#ifndef FIFTEEN_HEURISTICS_GRAPH_PATTERN_STORE_H
#define FIFTEEN_HEURISTICS_GRAPH_PATTERN_STORE_H

#include "heuristics/graph/database.h"

struct pattern_store {
    fifteen_context *context;
    uint32_t cells;
    uint32_t goal[MAX_PATTERN_CELLS];
    uint16_t distances[MAX_PATTERN_CELLS * MAX_PATTERN_CELLS]; /* They determine the graph. */
    uint64_t nodes;                                            /* Searched for this goal. */
    struct graph_partition built[MAX_PATTERN_SIZE + 1];        /* By size; zero if not built. */
};

/* The context's store, emptied if it was another graph's or goal's. The atlas must have at most
 * MAX_PATTERN_CELLS cells. NULL if memory ran out. */
struct pattern_store *pattern_store_for(const struct state_space *space);

/* Builds the planned patterns, unless it has them. Returns a bare status. */
fifteen_status pattern_store_get(struct pattern_store *store, const struct state_space *space,
                                 const struct graph_partition *plan, struct budget *budget,
                                 const struct graph_partition **partition);

static inline bool pattern_store_has(const struct pattern_store *store, uint32_t size)
{
    return store->built[size].count > 0;
}

#endif
