/* Stress majorization: each cell in turn moves to where the others, on average, want it. */
#include "picture/spread.h"

#include "base/memory.h"

#include <math.h>

enum { ROUNDS = 200 };

static const double edge_length = 2;
static const double least_gap = 1.3;
static const double most_enlargement = 2; /* For the sake of the closest pair. */

static double apart(fifteen_place a, fifteen_place b)
{
    return fmax(sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)), 1e-2);
}

static fifteen_place wanted_place(const fifteen_place *places, uint32_t count, uint32_t cell,
                                  const uint32_t *distances)
{
    fifteen_place sum = {0, 0};
    double weights = 0;
    for (uint32_t other = 0; other < count; other++) {
        if (other == cell)
            continue;
        double steps = distances[other] == UNREACHABLE ? sqrt(count) : distances[other];
        double stretch = edge_length * steps / apart(places[cell], places[other]);
        double weight = 1 / (steps * steps);
        sum.x += weight * (places[other].x + stretch * (places[cell].x - places[other].x));
        sum.y += weight * (places[other].y + stretch * (places[cell].y - places[other].y));
        weights += weight;
    }
    return weights > 0 ? (fifteen_place){sum.x / weights, sum.y / weights} : places[cell];
}

static void enlarge(fifteen_place *places, uint32_t count, double most)
{
    double closest = least_gap;
    for (uint32_t cell = 0; cell < count; cell++)
        for (uint32_t other = 0; other < cell; other++)
            closest = fmin(closest, apart(places[cell], places[other]));
    double scale = fmin(least_gap / closest, most);
    for (uint32_t cell = 0; cell < count; cell++) {
        places[cell].x *= scale;
        places[cell].y *= scale;
    }
}

static void push_apart(fifteen_place *a, fifteen_place *b)
{
    double gap = apart(*a, *b);
    if (gap >= least_gap)
        return;
    double share = (least_gap - gap) / (2 * gap);
    fifteen_place push = {share * (a->x - b->x), share * (a->y - b->y)};
    if (push.x == 0 && push.y == 0)
        push.x = least_gap / 2;
    *a = (fifteen_place){a->x + push.x, a->y + push.y};
    *b = (fifteen_place){b->x - push.x, b->y - push.y};
}

/* Cells with the same neighbours want the same place, and enlarging alone would part them only by
 * making every tile tiny. */
static void make_room(fifteen_place *places, uint32_t count)
{
    enlarge(places, count, most_enlargement);
    for (unsigned round = 0; round < ROUNDS; round++)
        for (uint32_t cell = 0; cell < count; cell++)
            for (uint32_t other = 0; other < cell; other++)
                push_apart(&places[cell], &places[other]);
    enlarge(places, count, INFINITY);
}

bool spread_cells(const fifteen_context *context, const struct graph *graph, fifteen_place *places)
{
    size_t count = graph->cells;
    uint32_t *distances = memory_allocate(context, (count + 1) * count, sizeof *distances);
    if (!distances)
        return false;
    for (uint32_t cell = 0; cell < count; cell++)
        graph_distances(graph, cell, distances + cell * count, distances + count * count);
    for (unsigned round = 0; round < ROUNDS; round++)
        for (uint32_t cell = 0; cell < count; cell++)
            places[cell] = wanted_place(places, graph->cells, cell, distances + cell * count);
    make_room(places, graph->cells);
    memory_free(context, distances);
    return true;
}
