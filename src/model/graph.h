/* An undirected graph of cells, with no loops and no repeated edges, in compressed sparse rows. */
#ifndef FIFTEEN_MODEL_GRAPH_H
#define FIFTEEN_MODEL_GRAPH_H

#include <fifteen/context.h>

struct edge {
    uint32_t a;
    uint32_t b;
};

struct graph {
    uint32_t cells;
    uint32_t *first;      /* Cell c's neighbours are at first[c] up to first[c + 1], */
    uint32_t *neighbours; /* in increasing order. */
};

/* The ends must be below `cells`. Loops and repeats are dropped. Takes linear time, is safe on any
 * thread, and returns false if memory ran out. */
bool graph_create(const fifteen_context *context, uint32_t cells, const struct edge *edges,
                  size_t count, struct graph *graph);
void graph_free(const fifteen_context *context, struct graph *graph);

static inline uint32_t graph_degree(const struct graph *graph, uint32_t cell)
{
    return graph->first[cell + 1] - graph->first[cell];
}

static inline const uint32_t *graph_neighbours(const struct graph *graph, uint32_t cell)
{
    return graph->neighbours + graph->first[cell];
}

bool graph_has_edge(const struct graph *graph, uint32_t a, uint32_t b);

#define UNREACHABLE UINT32_MAX

/* Stores each cell's distance from `source`, or UNREACHABLE, and lists the reachable cells in
 * `order`, nearest first. Both have room for every cell. Returns how many are reachable. */
uint32_t graph_distances(const struct graph *graph, uint32_t source, uint32_t *distances,
                         uint32_t *order);
/* The same breadth-first search from several sources: the first `count` cells of `order`. Their
 * distances must be 0, and all others UNREACHABLE. */
uint32_t graph_spread(const struct graph *graph, uint32_t count, uint32_t *distances,
                      uint32_t *order);

#endif
