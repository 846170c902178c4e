#include "construct/graph/probe.h"

#include "base/memory.h"

bool probe_create(const fifteen_context *context, const struct graph *graph, struct probe *probe)
{
    *probe = (struct probe){
        .graph = graph,
        .seen = memory_allocate(context, graph->cells, sizeof *probe->seen),
        .queue = memory_allocate(context, graph->cells, sizeof *probe->queue),
    };
    return probe->seen && probe->queue;
}

void probe_free(const fifteen_context *context, struct probe *probe)
{
    memory_free(context, probe->seen);
    memory_free(context, probe->queue);
}

void probe_begin(struct probe *probe, const bool *allowed, uint32_t barred)
{
    probe->allowed = allowed;
    probe->search++;
    probe->found = probe->yielded = probe->expanded = 0;
    if (barred != NOWHERE)
        probe->seen[barred] = (struct sighting){probe->search, NOWHERE, UNREACHABLE};
}

static void sight(struct probe *probe, uint32_t cell, uint32_t from, uint32_t distance)
{
    if (probe->allowed[cell] && probe->seen[cell].search != probe->search) {
        probe->seen[cell] = (struct sighting){probe->search, from, distance};
        probe->queue[probe->found++] = cell;
    }
}

void probe_add_source(struct probe *probe, uint32_t cell)
{
    probe->work++;
    sight(probe, cell, NOWHERE, 0);
}

void probe_begin_at(struct probe *probe, const bool *allowed, uint32_t source)
{
    probe_begin(probe, allowed, NOWHERE);
    probe_add_source(probe, source);
}

uint32_t probe_next(struct probe *probe)
{
    while (probe->yielded == probe->found) {
        if (probe->expanded == probe->found)
            return NOWHERE;
        uint32_t cell = probe->queue[probe->expanded++];
        const uint32_t *neighbours = graph_neighbours(probe->graph, cell);
        uint32_t degree = graph_degree(probe->graph, cell);
        uint32_t distance = probe->seen[cell].distance + 1;
        for (uint32_t i = 0; i < degree; i++)
            sight(probe, neighbours[i], cell, distance);
        probe->work += degree;
    }
    return probe->queue[probe->yielded++];
}

uint32_t probe_find(struct probe *probe, const uint32_t *values, uint32_t wanted)
{
    uint32_t cell = probe_next(probe);
    while (cell != NOWHERE && values[cell] != wanted)
        cell = probe_next(probe);
    return cell;
}
