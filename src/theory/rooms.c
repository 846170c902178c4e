#include "theory/rooms.h"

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

bool rooms_create(const struct structure *structure, struct rooms *rooms)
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

void rooms_free(struct rooms *rooms)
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

bool rooms_find_homes(const struct rooms *rooms, const uint32_t *tiles, uint32_t *homes)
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
