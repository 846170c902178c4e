#include "theory/decomposition.h"

#include "base/memory.h"

#include <string.h>

/* Marks a hub in `room_of` until its room is known. */
enum { SOME_ROOM = 0 };

static bool has_rooms(const struct structure *structure, uint32_t cell)
{
    return structure_component(structure, cell)->regime == REGIME_ROOMS;
}

static bool is_hub(const struct rooms *rooms, uint32_t cell)
{
    return rooms->room_of[cell] != NOWHERE;
}

/* No root has exactly two neighbours, so every cell that has, and lies on a cycle, is in a body. */
static void mark_hubs(struct rooms *rooms)
{
    const struct structure *structure = rooms->structure;
    for (uint32_t cell = 0; cell < structure->graph->cells; cell++) {
        uint32_t degree = graph_degree(structure->graph, cell);
        bool hub = degree > 2 || (degree == 2 && !structure_hangs_by_bridge(structure, cell));
        rooms->room_of[cell] = hub && has_rooms(structure, cell) ? SOME_ROOM : NOWHERE;
    }
}

static void find_corridors(struct rooms *rooms)
{
    const struct structure *structure = rooms->structure;
    for (uint32_t i = 0; i < structure->graph->cells; i++) {
        uint32_t cell = structure->order[i];
        uint32_t parent = structure->sites[cell].parent;
        rooms->corridor_of[cell] = NOWHERE;
        if (!has_rooms(structure, cell) || !structure_hangs_by_bridge(structure, cell))
            continue;
        uint32_t index = rooms->corridor_of[parent];
        if (index == NOWHERE || is_hub(rooms, parent)) {
            index = rooms->corridor_count++;
            rooms->corridors[index].top = parent;
        }
        rooms->corridor_of[cell] = index;
        rooms->corridors[index].bottom = cell;
        rooms->corridors[index].length++;
    }
}

/* The room that a hub shares with the one above it, or NOWHERE. */
static uint32_t room_above(const struct rooms *rooms, uint32_t hub)
{
    const struct structure *structure = rooms->structure;
    uint32_t parent = structure->sites[hub].parent;
    if (rooms->corridor_of[hub] == NOWHERE)
        return parent == NOWHERE ? NOWHERE : rooms->room_of[parent];
    const struct corridor *corridor = &rooms->corridors[rooms->corridor_of[hub]];
    bool passable = corridor->length + 2 <= structure_component(structure, hub)->blanks;
    return passable ? rooms->room_of[corridor->top] : NOWHERE;
}

static void find_rooms(struct rooms *rooms)
{
    for (uint32_t i = 0; i < rooms->structure->graph->cells; i++) {
        uint32_t cell = rooms->structure->order[i];
        if (!is_hub(rooms, cell))
            continue;
        uint32_t room = room_above(rooms, cell);
        if (room == NOWHERE) {
            room = rooms->count++;
            rooms->list[room].top = cell;
        }
        rooms->room_of[cell] = room;
        rooms->list[room].region_size++;
    }
}

static void extend_regions(struct rooms *rooms, const struct corridor *corridor)
{
    uint32_t upper = rooms->room_of[corridor->top];
    uint32_t lower = rooms->room_of[corridor->bottom];
    if (upper == lower) {
        rooms->list[upper].region_size += corridor->length - 1;
        return;
    }
    uint32_t blanks = structure_component(rooms->structure, corridor->top)->blanks;
    uint32_t reach = corridor->length < blanks ? corridor->length : blanks - 1;
    if (upper != NOWHERE)
        rooms->list[upper].region_size += reach;
    if (lower != NOWHERE)
        rooms->list[lower].region_size += reach;
}

static void rooms_free(struct rooms *rooms)
{
    if (!rooms->structure)
        return;
    const fifteen_context *context = rooms->structure->context;
    memory_free(context, rooms->room_of);
    memory_free(context, rooms->corridor_of);
    memory_free(context, rooms->list);
    memory_free(context, rooms->corridors);
    *rooms = (struct rooms){0};
}

/* The structure must outlive the rooms. Returns false if memory ran out. Either way the rooms may
 * be freed. */
static bool rooms_create(const struct structure *structure, struct rooms *rooms)
{
    const fifteen_context *context = structure->context;
    uint32_t cells = structure->graph->cells;
    *rooms = (struct rooms){
        .structure = structure,
        .room_of = memory_allocate(context, cells, sizeof *rooms->room_of),
        .corridor_of = memory_allocate(context, cells, sizeof *rooms->corridor_of),
        .list = memory_allocate(context, cells, sizeof *rooms->list),
        .corridors = memory_allocate(context, structure->block_count, sizeof *rooms->corridors),
    };
    if (!rooms->room_of || !rooms->corridor_of || !rooms->list || !rooms->corridors) {
        rooms_free(rooms);
        return false;
    }
    mark_hubs(rooms);
    find_corridors(rooms);
    find_rooms(rooms);
    for (uint32_t i = 0; i < rooms->corridor_count; i++)
        extend_regions(rooms, &rooms->corridors[i]);
    return true;
}

/* A tile gets into the room at a corridor's end if the blanks on that side can clear its way to the
 * hub, and one cell more. `below` counts those on the bottom's side. */
static uint32_t home_from_corridor(const struct rooms *rooms, uint32_t index, uint32_t cell,
                                   uint32_t below)
{
    const struct site *sites = rooms->structure->sites;
    const struct corridor *corridor = &rooms->corridors[index];
    uint32_t above = structure_component(rooms->structure, cell)->blanks - below;
    if (is_hub(rooms, corridor->top) && above > sites[cell].depth - sites[corridor->top].depth)
        return rooms->room_of[corridor->top];
    if (is_hub(rooms, corridor->bottom) &&
        below > sites[corridor->bottom].depth - sites[cell].depth)
        return rooms->room_of[corridor->bottom];
    return rooms->count + index;
}

/* The corridor that the tile on a cell is in, or NOWHERE. A tile on a hub is in one only if all the
 * blanks are down it. */
static uint32_t corridor_around(const struct rooms *rooms, uint32_t cell, const uint32_t *below)
{
    const struct structure *structure = rooms->structure;
    if (rooms->corridor_of[cell] != NOWHERE && (!is_hub(rooms, cell) || below[cell] == 0))
        return rooms->corridor_of[cell];
    const uint32_t *neighbours = graph_neighbours(structure->graph, cell);
    for (uint32_t i = 0; i < graph_degree(structure->graph, cell); i++)
        if (structure->sites[neighbours[i]].parent == cell &&
            below[neighbours[i]] == structure_component(structure, cell)->blanks)
            return rooms->corridor_of[neighbours[i]];
    return NOWHERE;
}

/* Stores by cell the home of the tile on it, which no move changes: a room's number or, for a tile
 * that is stuck, `count` plus its corridor's number. Blanks and other regimes get NOWHERE. Each
 * component must have as many blanks as the structure was made for. False if memory ran out. */
static bool rooms_find_homes(const struct rooms *rooms, const uint32_t *tiles, uint32_t *homes)
{
    const struct structure *structure = rooms->structure;
    uint32_t cells = structure->graph->cells;
    uint32_t *below = memory_allocate(structure->context, cells, sizeof *below);
    if (!below)
        return false;
    memset(homes, 0xff, cells * sizeof *homes);
    for (uint32_t i = cells; i-- > 0;) {
        uint32_t cell = structure->order[i];
        below[cell] += tiles[cell] == 0;
        if (structure->sites[cell].parent != NOWHERE)
            below[structure->sites[cell].parent] += below[cell];
        if (tiles[cell] == 0 || !has_rooms(structure, cell))
            continue;
        uint32_t corridor = corridor_around(rooms, cell, below);
        homes[cell] = corridor == NOWHERE ? rooms->room_of[cell]
                                          : home_from_corridor(rooms, corridor, cell, below[cell]);
    }
    memory_free(structure->context, below);
    return true;
}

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
static void fill_lists(struct zones *zones, const uint32_t *tiles, const uint32_t *origins,
                       const uint32_t *numbers, struct tile_lists *lists)
{
    for (uint32_t i = 0; i < zones->count; i++)
        zones->list[i].size = 0;
    for (uint32_t i = 0; i < zones->problem.graph->cells; i++) {
        uint32_t cell = origins[zones->structure.order[i]];
        if (tiles[cell] == 0)
            continue;
        lists->zone_of[cell] = numbers[lists->zone_of[cell]];
        struct zone *zone = &zones->list[lists->zone_of[cell]];
        lists->tiles[zone->first + zone->size] = tiles[cell];
        lists->cells[zone->first + zone->size++] = cell;
    }
}

static bool enrol(struct zones *zones, const uint32_t *tiles, uint32_t *origins,
                  struct tile_lists *lists)
{
    const fifteen_context *context = zones->problem.context;
    uint32_t cells = zones->problem.graph->cells;
    lists->tiles = memory_allocate(context, cells, sizeof *lists->tiles);
    lists->cells = memory_allocate(context, cells, sizeof *lists->cells);
    lists->zone_of = memory_allocate(context, cells, sizeof *lists->zone_of);
    walk_blanks(&zones->structure, tiles, origins);
    return lists->tiles && lists->cells && lists->zone_of &&
           find_keys(zones, tiles, origins, lists->zone_of);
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
        fill_lists(zones, problem->goal, origins, numbers, &zones->goal);
    done = done && enrol(zones, problem->tiles, origins, &zones->start);
    if (done)
        fill_lists(zones, problem->tiles, origins, numbers, &zones->start);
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

static void lists_free(const fifteen_context *context, struct tile_lists *lists)
{
    memory_free(context, lists->tiles);
    memory_free(context, lists->cells);
    memory_free(context, lists->zone_of);
}

void zones_free(struct zones *zones)
{
    const fifteen_context *context = zones->problem.context;
    lists_free(context, &zones->start);
    lists_free(context, &zones->goal);
    memory_free(context, zones->list);
    memory_free(context, zones->scratch);
    rooms_free(&zones->rooms);
    structure_free(&zones->structure);
    *zones = (struct zones){0};
}
