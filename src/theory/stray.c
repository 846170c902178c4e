#include "theory/stray.h"

#include "base/memory.h"
#include "theory/rule.h"

/* Both arrangements, listed so that each component or zone is a range of slots. */
struct lists {
    struct roster start;
    struct roster goal;
};

/* Looks in one range for a stray or, once there is one, for its home. */
static void inspect(const struct zones *zones, const struct lists *lists, uint32_t first,
                    uint32_t size, struct stray *stray)
{
    const uint32_t *tiles = lists->start.tiles + first;
    const uint32_t *goal = lists->goal.tiles + first;
    if (stray->tile == 0) {
        uint32_t slot = rule_find_surplus(zones, tiles, goal, size);
        if (slot != NOWHERE)
            *stray = (struct stray){tiles[slot], lists->start.cells[first + slot], NOWHERE};
        return;
    }
    int64_t lack = 0;
    uint32_t home = NOWHERE;
    for (uint32_t slot = 0; slot < size; slot++) {
        lack += (goal[slot] == stray->tile) - (tiles[slot] == stray->tile);
        if (goal[slot] == stray->tile && tiles[slot] != stray->tile)
            home = lists->goal.cells[first + slot];
    }
    if (lack > 0)
        stray->home = home;
}

static bool find_among_components(const struct zones *zones, struct stray *stray)
{
    const struct structure *structure = &zones->structure;
    size_t cells = structure->graph->cells;
    uint32_t *tiles = memory_allocate(structure->context, cells, 2 * sizeof *tiles);
    if (!tiles)
        return false;
    struct lists lists = {{tiles, structure->order, NULL}, {tiles + cells, structure->order, NULL}};
    for (size_t i = 0; i < cells; i++) {
        lists.start.tiles[i] = zones->problem.tiles[structure->order[i]];
        lists.goal.tiles[i] = zones->problem.goal[structure->order[i]];
    }
    /* Twice round, since the home may come before the stray. */
    for (uint32_t i = 0; i < 2 * structure->component_count; i++) {
        const struct component *component = &structure->components[i % structure->component_count];
        inspect(zones, &lists, component->first, component->size, stray);
    }
    memory_free(structure->context, tiles);
    return true;
}

bool stray_find(const struct zones *zones, struct stray *stray)
{
    *stray = (struct stray){0};
    if (zones->structure.component_count > 1 && !find_among_components(zones, stray))
        return false;
    if (stray->tile != 0)
        return true;
    /* The home must be in the stray's component, so only its zones are searched for one. */
    struct lists lists = {zones->start, zones->goal};
    const struct site *sites = zones->structure.sites;
    for (uint32_t i = 0; i < 2 * zones->count; i++) {
        const struct zone *zone = &zones->list[i % zones->count];
        if (stray->tile == 0 ||
            sites[zones->start.cells[zone->first]].component == sites[stray->cell].component)
            inspect(zones, &lists, zone->first, zone->size, stray);
    }
    return true;
}
