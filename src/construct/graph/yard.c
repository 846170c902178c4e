#include "construct/graph/yard.h"

#include "base/memory.h"

#include <string.h>

enum { WORK_BETWEEN_POLLS = 1 << 23 };

static const uint64_t most_work = UINT64_C(3000000000); /* Edges followed. */

/* With one to spare, for a lane that names a siding as well as a whole path. */
static void *allocate_by_cell(struct yard *yard, size_t size)
{
    void *array = memory_allocate(yard->context, yard->graph->cells + 1, size);
    yard->failed |= !array;
    return array;
}

bool yard_create(const struct graph_problem *problem, const struct structure *structure,
                 const struct budget *budget, struct yard *yard)
{
    *yard = (struct yard){.context = problem->context,
                          .graph = problem->graph,
                          .structure = structure,
                          .budget = budget};
    yard->everywhere = allocate_by_cell(yard, sizeof *yard->everywhere);
    yard->open = allocate_by_cell(yard, sizeof *yard->open);
    yard->stem = allocate_by_cell(yard, sizeof *yard->stem);
    yard->lane = allocate_by_cell(yard, sizeof *yard->lane);
    yard->order = allocate_by_cell(yard, sizeof *yard->order);
    yard->rank = allocate_by_cell(yard, sizeof *yard->rank);
    yard->side = allocate_by_cell(yard, sizeof *yard->side);
    yard->unplanned = allocate_by_cell(yard, sizeof *yard->unplanned);
    yard->ears = allocate_by_cell(yard, sizeof *yard->ears);
    if (yard->failed)
        return false;
    memset(yard->everywhere, true, yard->graph->cells * sizeof *yard->everywhere);
    return mover_create(yard->context, yard->graph, problem->tiles, &yard->board) &&
           mover_create(yard->context, yard->graph, problem->goal, &yard->goal) &&
           probe_create(yard->context, yard->graph, &yard->route);
}

void yard_free(struct yard *yard)
{
    mover_free(&yard->board);
    mover_free(&yard->goal);
    probe_free(yard->context, &yard->route);
    memory_free(yard->context, yard->everywhere);
    memory_free(yard->context, yard->open);
    memory_free(yard->context, yard->stem);
    memory_free(yard->context, yard->lane);
    memory_free(yard->context, yard->order);
    memory_free(yard->context, yard->rank);
    memory_free(yard->context, yard->side);
    memory_free(yard->context, yard->unplanned);
    memory_free(yard->context, yard->ears);
}

fifteen_status yard_status(struct yard *yard)
{
    if (yard->failed || yard->board.moves.failed || yard->goal.moves.failed)
        return FIFTEEN_NO_MEMORY;
    uint64_t work = yard->board.probe.work + yard->goal.probe.work + yard->route.work;
    if (yard->board.too_long || yard->goal.too_long || work > most_work)
        return FIFTEEN_UNSUPPORTED;
    work += yard->board.moves.length;
    if (yard->budget && yard->polled == FIFTEEN_OK &&
        work > yard->work_at_poll + WORK_BETWEEN_POLLS) {
        yard->work_at_poll = work;
        yard->polled = budget_poll(yard->budget);
    }
    return yard->polled;
}

void yard_set_open(struct yard *yard, const uint32_t *cells, uint32_t count, bool open)
{
    for (uint32_t i = 0; i < count; i++)
        yard->open[cells[i]] = open;
}

bool yard_matches(const struct yard *yard, const uint32_t *cells, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (yard->board.tiles[cells[i]] != yard->goal.tiles[cells[i]])
            return false;
    return true;
}

uint32_t yard_degree(const struct yard *yard, uint32_t cell)
{
    const uint32_t *neighbours = graph_neighbours(yard->graph, cell);
    uint32_t degree = 0;
    for (uint32_t i = 0; i < graph_degree(yard->graph, cell); i++)
        degree += yard->open[neighbours[i]];
    return degree;
}

uint32_t yard_other_neighbour(const struct yard *yard, uint32_t cell, uint32_t a, uint32_t b)
{
    const uint32_t *neighbours = graph_neighbours(yard->graph, cell);
    for (uint32_t i = 0; i < graph_degree(yard->graph, cell); i++)
        if (yard->open[neighbours[i]] && neighbours[i] != a && neighbours[i] != b)
            return neighbours[i];
    return NOWHERE;
}
