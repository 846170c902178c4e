/* Every board at one distance from a goal, found breadth first. */
#ifndef FIFTEEN_SCRAMBLE_SPHERE_H
#define FIFTEEN_SCRAMBLE_SPHERE_H

#include "bfs/state_set.h"
#include "model/graph_problem.h"

struct sphere {
    struct state_set boards; /* Those nearer the goal too, in the order in which they were found. */
    unsigned cell_bits;
    uint32_t *tiles;   /* A packed cell holds an index into these. */
    uint32_t distance; /* Less than was asked for, if no board is that far away. */
    uint32_t first;    /* The boards at that distance are the last, and begin here. */
};

/* Only the layout's goal matters. Returns a bare status; call sphere_free() even after a failure.
 */
fifteen_status sphere_create(const struct graph_problem *problem, uint32_t distance,
                             const struct budget *budget, struct sphere *sphere);
void sphere_free(struct sphere *sphere);

static inline uint32_t sphere_size(const struct sphere *sphere)
{
    return sphere->boards.count - sphere->first;
}

void sphere_unpack(const struct sphere *sphere, uint32_t index, uint32_t cells, uint32_t *tiles);

#endif
