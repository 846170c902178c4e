#include "construct/graph/distance_bound.h"

#include "base/memory.h"
#include "construct/graph/probe.h"

#include <string.h>

enum { MOST_WORK = 100 * 1000 * 1000 }; /* Edges followed. */

static uint32_t distance_home(struct probe *probe, const bool *everywhere,
                              const struct graph_problem *problem, uint32_t cell)
{
    uint32_t tile = problem->tiles[cell];
    if (tile == 0 || tile == problem->goal[cell])
        return 0;
    if (probe->work > MOST_WORK)
        return 1;
    probe_begin_at(probe, everywhere, cell);
    return probe_distance(probe, probe_find(probe, problem->goal, tile));
}

bool strays_sum_distances(const struct graph_problem *problem, uint64_t *sum)
{
    uint32_t cells = problem->graph->cells;
    struct probe probe;
    bool *everywhere = memory_allocate(problem->context, cells, sizeof *everywhere);
    bool allocated = probe_create(problem->context, problem->graph, &probe) && everywhere;
    if (allocated)
        memset(everywhere, true, cells * sizeof *everywhere);
    *sum = 0;
    for (uint32_t cell = 0; allocated && cell < cells; cell++)
        *sum += distance_home(&probe, everywhere, problem, cell);
    probe_free(problem->context, &probe);
    memory_free(problem->context, everywhere);
    return allocated;
}
