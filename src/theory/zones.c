#include "theory/zones.h"

#include "base/memory.h"

/* Every part that could be a zone has a key: components come first, then blocks, then the homes of
 * rooms_find_homes(). A roster's `zone_of` holds keys until the zones are numbered. */
static uint32_t first_home_key(const struct zones *zones)
{
    return zones->structure.component_count + zones->structure.block_count;
}

static struct zone zone_of_key(const struct zones *zones, uint32_t key)
{
    static const enum freedom freedoms[] = {[BLOCK_BRIDGE] = FREEDOM_NONE,
                                            [BLOCK_CYCLE] = FREEDOM_ROTATE,
                                            [BLOCK_THETA0] = FREEDOM_THETA0,
                                            [BLOCK_BIPARTITE] = FREEDOM_EVEN,
                                            [BLOCK_OTHER] = FREEDOM_ANY};
    const struct structure *structure = &zones->structure;
    if (key < structure->component_count) {
        bool ring = structure->components[key].regime == REGIME_RING;
        return (struct zone){ZONE_COMPONENT, key, ring ? FREEDOM_ROTATE : FREEDOM_NONE, 0, 0};
    }
    key -= structure->component_count;
    if (key < structure->block_count)
        return (struct zone){ZONE_BLOCK, key, freedoms[structure->blocks[key].kind], 0, 0};
    key -= structure->block_count;
    if (key < zones->rooms.count)
        return (struct zone){ZONE_ROOM, key, FREEDOM_ANY, 0, 0};
    return (struct zone){ZONE_CORRIDOR, key - zones->rooms.count, FREEDOM_NONE, 0, 0};
}

static bool is_unbalanced(const struct structure *structure, const uint32_t *tiles)
{
    for (uint32_t i = 0; i < structure->component_count; i++) {
        const struct component *component = &structure->components[i];
        uint32_t blanks = 0;
        for (uint32_t j = 0; j < component->size; j++)
            blanks += tiles[structure->order[component->first + j]] == 0;
        if (blanks != component->blanks)
            return true;
    }
    return false;
}

/* Stores by cell where its tile came from, once every lone blank has walked up to its root. */
static void walk_blanks(const struct structure *structure, const uint32_t *tiles, uint32_t *origins)
{
    for (uint32_t cell = 0; cell < structure->graph->cells; cell++)
        origins[cell] = cell;
    for (uint32_t blank = 0; blank < structure->graph->cells; blank++) {
        if (tiles[blank] != 0 || structure_component(structure, blank)->regime != REGIME_BLOCKS)
            continue;
        uint32_t cell = blank;
        for (; structure->sites[cell].parent != NOWHERE; cell = structure->sites[cell].parent)
            origins[cell] = structure->sites[cell].parent;
        origins[cell] = blank;
    }
}

static bool find_keys(const struct zones *zones, const uint32_t *tiles, const uint32_t *origins,
                      uint32_t *keys)
{
    const struct structure *structure = &zones->structure;
    if (!rooms_find_homes(&zones->rooms, tiles, keys))
        return false;
    for (uint32_t cell = 0; cell < structure->graph->cells; cell++) {
        enum regime regime = structure_component(structure, cell)->regime;
        if (tiles[origins[cell]] == 0)
            continue;
        if (regime == REGIME_ROOMS)
            keys[cell] += first_home_key(zones);
        else if (regime == REGIME_BLOCKS)
            keys[origins[cell]] = structure->component_count + structure->sites[cell].block;
        else
            keys[cell] = structure->sites[cell].component;
    }
    return true;
}

/* Makes a zone of each key that has tiles, and stores its number in `numbers`, which starts at 0.
 */
static bool list_zones(struct zones *zones, const uint32_t *keys, uint32_t *numbers,
                       uint32_t key_count)
{
    size_t used = 0;
    for (uint32_t cell = 0; cell < zones->problem.graph->cells; cell++)
        if (keys[cell] != NOWHERE)
            used += numbers[keys[cell]]++ == 0;
    zones->list = memory_allocate(zones->problem.context, used, sizeof *zones->list);
    if (!zones->list)
        return false;
    for (uint32_t key = 0, slots = 0; key < key_count; key++) {
        if (numbers[key] == 0)
            continue;
        struct zone *zone = &zones->list[zones->count];
        *zone = zone_of_key(zones, key);
        zone->first = slots;
        slots += numbers[key];
        numbers[key] = zones->count++;
    }
    return true;
}

/* A zone's size is the same in every arrangement, so each roster may count it afresh. */
static void fill_roster(struct zones *zones, const uint32_t *tiles, const uint32_t *origins,
                        const uint32_t *numbers, struct roster *roster)
{
    for (uint32_t i = 0; i < zones->count; i++)
        zones->list[i].size = 0;
    for (uint32_t i = 0; i < zones->problem.graph->cells; i++) {
        uint32_t cell = origins[zones->structure.order[i]];
        if (tiles[cell] == 0)
            continue;
        roster->zone_of[cell] = numbers[roster->zone_of[cell]];
        struct zone *zone = &zones->list[roster->zone_of[cell]];
        roster->tiles[zone->first + zone->size] = tiles[cell];
        roster->cells[zone->first + zone->size++] = cell;
    }
}

static bool enrol(struct zones *zones, const uint32_t *tiles, uint32_t *origins,
                  struct roster *roster)
{
    const fifteen_context *context = zones->problem.context;
    uint32_t cells = zones->problem.graph->cells;
    roster->tiles = memory_allocate(context, cells, sizeof *roster->tiles);
    roster->cells = memory_allocate(context, cells, sizeof *roster->cells);
    roster->zone_of = memory_allocate(context, cells, sizeof *roster->zone_of);
    walk_blanks(&zones->structure, tiles, origins);
    return roster->tiles && roster->cells && roster->zone_of &&
           find_keys(zones, tiles, origins, roster->zone_of);
}

static bool divide(struct zones *zones)
{
    const struct graph_problem *problem = &zones->problem;
    uint32_t key_count = first_home_key(zones) + zones->rooms.count + zones->rooms.corridor_count;
    uint32_t *numbers = memory_allocate(problem->context, key_count, sizeof *numbers);
    uint32_t *origins = memory_allocate(problem->context, problem->graph->cells, sizeof *origins);
    bool done = numbers && origins && enrol(zones, problem->goal, origins, &zones->goal) &&
                list_zones(zones, zones->goal.zone_of, numbers, key_count);
    if (done)
        fill_roster(zones, problem->goal, origins, numbers, &zones->goal);
    done = done && enrol(zones, problem->tiles, origins, &zones->start);
    if (done)
        fill_roster(zones, problem->tiles, origins, numbers, &zones->start);
    memory_free(problem->context, numbers);
    memory_free(problem->context, origins);
    return done;
}

bool zones_create(const struct graph_problem *problem, struct zones *zones)
{
    uint32_t highest = 0;
    for (uint32_t cell = 0; cell < problem->graph->cells; cell++)
        highest = problem->goal[cell] > highest ? problem->goal[cell] : highest;
    *zones = (struct zones){
        .problem = *problem,
        .scratch = memory_allocate(problem->context, (size_t)highest + 1, sizeof *zones->scratch),
    };
    if (!zones->scratch ||
        !structure_create(problem->context, problem->graph, problem->goal, &zones->structure))
        return false;
    zones->unbalanced = is_unbalanced(&zones->structure, problem->tiles);
    return zones->unbalanced || (rooms_create(&zones->structure, &zones->rooms) && divide(zones));
}

static void roster_free(const fifteen_context *context, struct roster *roster)
{
    memory_free(context, roster->tiles);
    memory_free(context, roster->cells);
    memory_free(context, roster->zone_of);
}

void zones_free(struct zones *zones)
{
    const fifteen_context *context = zones->problem.context;
    roster_free(context, &zones->start);
    roster_free(context, &zones->goal);
    memory_free(context, zones->list);
    memory_free(context, zones->scratch);
    rooms_free(&zones->rooms);
    structure_free(&zones->structure);
    *zones = (struct zones){0};
}
