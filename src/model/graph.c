#include "model/graph.h"

#include "base/memory.h"

#include <string.h>

/* Both ends of every edge, grouped by cell, in no order and with any repeats. */
static void list_ends(struct graph *graph, const struct edge *edges, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        graph->first[edges[i].a]++;
        graph->first[edges[i].b]++;
    }
    for (uint32_t cell = 1; cell <= graph->cells; cell++)
        graph->first[cell] += graph->first[cell - 1];
    for (size_t i = 0; i < count; i++) {
        graph->neighbours[--graph->first[edges[i].a]] = edges[i].b;
        graph->neighbours[--graph->first[edges[i].b]] = edges[i].a;
    }
}

/* Transposes the lists. Appending each cell in turn to its neighbours' lists leaves them sorted. */
static void sort_ends(const struct graph *loose, struct graph *graph)
{
    memcpy(graph->first + 1, loose->first, graph->cells * sizeof *graph->first);
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        for (uint32_t i = loose->first[cell]; i < loose->first[cell + 1]; i++)
            graph->neighbours[graph->first[loose->neighbours[i] + 1]++] = cell;
}

static void drop_loops_and_repeats(struct graph *graph)
{
    uint32_t kept = 0;
    for (uint32_t cell = 0, next = 0; cell < graph->cells; graph->first[++cell] = kept) {
        for (uint32_t previous = cell; next < graph->first[cell + 1]; next++) {
            uint32_t neighbour = graph->neighbours[next];
            if (neighbour != previous && neighbour != cell)
                graph->neighbours[kept++] = neighbour;
            previous = neighbour;
        }
    }
}

static bool allocate(const fifteen_context *context, uint32_t cells, size_t edges,
                     struct graph *graph)
{
    *graph = (struct graph){
        .cells = cells,
        .first = memory_allocate(context, (size_t)cells + 1, sizeof *graph->first),
        .neighbours = memory_allocate(context, edges, 2 * sizeof *graph->neighbours),
    };
    return graph->first && graph->neighbours;
}

bool graph_create(const fifteen_context *context, uint32_t cells, const struct edge *edges,
                  size_t count, struct graph *graph)
{
    struct graph loose = {0};
    bool allocated =
        allocate(context, cells, count, graph) && allocate(context, cells, count, &loose);
    if (allocated) {
        list_ends(&loose, edges, count);
        sort_ends(&loose, graph);
        drop_loops_and_repeats(graph);
    } else {
        graph_free(context, graph);
    }
    graph_free(context, &loose);
    return allocated;
}

void graph_free(const fifteen_context *context, struct graph *graph)
{
    memory_free(context, graph->first);
    memory_free(context, graph->neighbours);
    *graph = (struct graph){0};
}

bool graph_has_edge(const struct graph *graph, uint32_t a, uint32_t b)
{
    uint32_t low = graph->first[a];
    for (uint32_t high = graph->first[a + 1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (graph->neighbours[middle] < b)
            low = middle + 1;
        else
            high = middle;
    }
    return low < graph->first[a + 1] && graph->neighbours[low] == b;
}

uint32_t graph_distances(const struct graph *graph, uint32_t source, uint32_t *distances,
                         uint32_t *order)
{
    memset(distances, 0xff, graph->cells * sizeof *distances);
    distances[source] = 0;
    order[0] = source;
    return graph_spread(graph, 1, distances, order);
}

uint32_t graph_spread(const struct graph *graph, uint32_t count, uint32_t *distances,
                      uint32_t *order)
{
    for (uint32_t next = 0; next < count; next++) {
        uint32_t cell = order[next];
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++) {
            uint32_t neighbour = graph->neighbours[i];
            if (distances[neighbour] == UNREACHABLE) {
                distances[neighbour] = distances[cell] + 1;
                order[count++] = neighbour;
            }
        }
    }
    return count;
}
