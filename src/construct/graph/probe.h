/* A breadth-first search that yields one cell at a time, so that it costs only what is looked at.
 */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_PROBE_H
#define FIFTEEN_CONSTRUCT_GRAPH_PROBE_H

#include "theory/structure.h"

struct sighting {
    uint32_t search; /* The rest is stale unless this is the current one. */
    uint32_t from;   /* NOWHERE for a source. */
    uint32_t distance;
};

struct probe {
    const struct graph *graph;
    const bool *allowed;
    struct sighting *seen; /* By cell. */
    uint32_t *queue;       /* The cells that were found, nearest first. */
    uint32_t search;
    uint32_t found;
    uint32_t yielded;
    uint32_t expanded;
    uint64_t work; /* Edges followed, in all searches. */
};

/* Returns false if memory ran out. Either way the probe must be freed. */
bool probe_create(const fifteen_context *context, const struct graph *graph, struct probe *probe);
void probe_free(const fifteen_context *context, struct probe *probe);

/* Starts a search of the `allowed` cells other than `barred`, which may be NOWHERE. */
void probe_begin(struct probe *probe, const bool *allowed, uint32_t barred);
void probe_add_source(struct probe *probe, uint32_t cell);
/* Both at once, for a single source and no bar. */
void probe_begin_at(struct probe *probe, const bool *allowed, uint32_t source);

/* The next nearest cell, sources first, or NOWHERE. */
uint32_t probe_next(struct probe *probe);

/* Goes on to the first cell where `values` has `wanted`, or NOWHERE. */
uint32_t probe_find(struct probe *probe, const uint32_t *values, uint32_t wanted);

/* UNREACHABLE for a cell that has not been found so far. */
static inline uint32_t probe_distance(const struct probe *probe, uint32_t cell)
{
    return probe->seen[cell].search == probe->search ? probe->seen[cell].distance : UNREACHABLE;
}

/* The next cell on the way back to a source. */
static inline uint32_t probe_from(const struct probe *probe, uint32_t cell)
{
    return probe->seen[cell].from;
}

#endif
