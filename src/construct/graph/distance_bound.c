#include "construct/graph/distance_bound.h"

#include "base/memory.h"
#include "construct/graph/probe.h"

#include <string.h>

enum { MOST_WORK = 100 * 1000 * 1000 }; /* Edges followed. */

static uint32_t distance_home(struct probe *probe, const bool *everywhere,
                              const struct layout *layout, uint32_t cell)
{
    uint32_t tile = layout->tiles[cell];
    if (tile == 0 || tile == layout->goal[cell])
        return 0;
    if (probe->work > MOST_WORK)
        return 1;
    probe_begin_at(probe, everywhere, cell);
    return probe_distance(probe, probe_find(probe, layout->goal, tile));
}

bool strays_sum_distances(const struct layout *layout, uint64_t *sum)
{
    uint32_t cells = layout->graph->cells;
    struct probe probe;
    bool *everywhere = memory_allocate(layout->context, cells, sizeof *everywhere);
    bool allocated = probe_create(layout->context, layout->graph, &probe) && everywhere;
    if (allocated)
        memset(everywhere, true, cells * sizeof *everywhere);
    *sum = 0;
    for (uint32_t cell = 0; allocated && cell < cells; cell++)
        *sum += distance_home(&probe, everywhere, layout, cell);
    probe_free(layout->context, &probe);
    memory_free(layout->context, everywhere);
    return allocated;
}
