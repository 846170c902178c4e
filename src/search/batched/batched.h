/* The tuned kernel: IDA* over pattern databases, on many nodes at once. */
#ifndef FIFTEEN_SEARCH_BATCHED_BATCHED_H
#define FIFTEEN_SEARCH_BATCHED_BATCHED_H

#include "puzzle/position.h"
#include "search/kernel.h"
#include "search/tables/set.h"

/* A node as the scalar code keeps it. */
struct batched_node {
    uint32_t arrangements[SLOTS]; /* Nibbles past a group's last tile repeat its first. */
    unsigned distances[SLOTS];
    uint32_t state; /* The automaton's. */
};

struct batched_kernel {
    struct kernel kernel;
    const struct position *position;
    const struct table_set *set;
    const struct automaton *automaton;
    struct batched_node root;
};

/* The position must have the set's grid and blank's home. Every instruction set visits the same
 * nodes in the same order. With `keep_all`, no shortest solution is pruned as a duplicate. */
void batched_prepare(struct batched_kernel *batched, const struct position *position,
                     const struct table_set *set, bool keep_all);

#endif
