/* The tuned kernel for narrow grids: IDA* over pattern databases, on many nodes at once. */
#ifndef FIFTEEN_HEURISTICS_GRID16_BATCHED_H
#define FIFTEEN_HEURISTICS_GRID16_BATCHED_H

#include "heuristics/zpdb/set.h"
#include "ida/kernel.h"
#include "model/grid_problem.h"

/* A group is known by its slot: view * MAX_GROUPS + group. */
enum { MAX_GROUPS = 3, SLOTS = 8 };

/* A node as the scalar code keeps it. */
struct batched_node {
    uint32_t arrangements[SLOTS]; /* Nibbles past a group's last tile repeat its first. */
    unsigned distances[SLOTS];
    uint32_t state; /* The automaton's. */
};

struct batched_kernel {
    struct kernel kernel;
    const struct grid_problem *problem;
    const struct table_set *set;
    const struct automaton *automaton;
    struct batched_node root;
    unsigned groups;
    uint8_t view_cells[VIEWS][MAX_NARROW_CELLS];
    const struct database *slots[SLOTS]; /* NULL where there is no group. */

    /* The same facts as arrays, which the loop loads into vectors. */
    uint32_t first_bit[SLOTS];
    uint32_t row_bits[SLOTS];
    uint32_t tile_nibbles[SLOTS];
    uint32_t blank_step[SLOTS]; /* By direction. */
};

/* The position must have the set's grid and blank's home. Every instruction set visits the same
 * nodes in the same order. With `keep_all`, no shortest solution is pruned as a duplicate. */
void batched_prepare(struct batched_kernel *batched, const struct grid_problem *problem,
                     const struct table_set *set, bool keep_all);

#endif
