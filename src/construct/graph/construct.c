#include "construct/graph/construct.h"

#include "base/memory.h"
#include "construct/graph/block.h"
#include "construct/graph/room.h"
#include "construct/graph/track.h"
#include "theory/rule.h"

#include <string.h>

static uint32_t list_block(const struct structure *structure, const struct block *block,
                           uint32_t *cells)
{
    cells[0] = block->gate;
    memcpy(cells + 1, structure->bodies + block->first, block->size * sizeof *cells);
    return block->size + 1;
}

static uint32_t list_region(struct yard *yard, const struct rooms *rooms, uint32_t room,
                            uint32_t *cells)
{
    probe_begin(&yard->route, yard->everywhere, NOWHERE);
    for (uint32_t cell = 0; cell < yard->graph->cells; cell++)
        if (rooms->room_of[cell] == room)
            probe_add_source(&yard->route, cell);
    for (uint32_t i = 0; i < rooms->list[room].region_size; i++)
        cells[i] = probe_next(&yard->route);
    return rooms->list[room].region_size;
}

/* With all the blanks in it, a block or region holds just its own tiles. Once board and goal have
 * their blanks on the same cells, fetching them makes the same moves on both, so the zones that
 * already match go on matching. */
static void solve_zone(struct yard *yard, const struct zones *zones, const struct zone *zone,
                       uint32_t *cells)
{
    const struct structure *structure = &zones->structure;
    uint32_t count = zone->kind == ZONE_ROOM
                         ? list_region(yard, &zones->rooms, zone->part, cells)
                         : list_block(structure, &structure->blocks[zone->part], cells);
    uint32_t blanks = structure_component(structure, cells[0])->blanks;
    mover_gather(&yard->board, yard->everywhere, NOWHERE, cells, count, blanks);
    mover_gather(&yard->goal, yard->everywhere, NOWHERE, cells, count, blanks);
    if (yard_matches(yard, cells, count))
        return;
    yard_set_open(yard, cells, count, true);
    if (zone->kind == ZONE_ROOM)
        room_solve(yard, cells, count, blanks);
    else if (zone->freedom == FREEDOM_ROTATE)
        track_roll(yard, cells, count, true);
    else
        block_solve(yard, cells, count);
    yard_set_open(yard, cells, count, false);
}

/* What is left to do where tiles cannot pass each other. */
static void finish_component(struct yard *yard, const struct component *component)
{
    if (component->regime == REGIME_LINE || component->regime == REGIME_RING)
        track_roll(yard, yard->structure->order + component->first, component->size,
                   component->regime == REGIME_RING);
    else if (component->regime == REGIME_BLOCKS)
        mover_clear(&yard->board, yard->everywhere, NOWHERE, yard->goal.places[component->root]);
}

static fifteen_status solve_zones(struct yard *yard, const struct zones *zones)
{
    uint32_t *cells = memory_allocate(yard->context, yard->graph->cells, sizeof *cells);
    if (!cells)
        return FIFTEEN_NO_MEMORY;
    for (uint32_t i = 0; i < zones->count && yard_status(yard) == FIFTEEN_OK; i++)
        if (zones->list[i].kind != ZONE_COMPONENT && zones->list[i].freedom != FREEDOM_NONE)
            solve_zone(yard, zones, &zones->list[i], cells);
    memory_free(yard->context, cells);
    const struct structure *structure = &zones->structure;
    for (uint32_t i = 0; i < structure->component_count && yard_status(yard) == FIFTEEN_OK; i++)
        finish_component(yard, &structure->components[i]);
    if (yard_status(yard) == FIFTEEN_OK)
        mover_undo(&yard->board, &yard->goal.moves);
    return yard_status(yard);
}

static fifteen_status construct(const struct zones *zones, const struct budget *budget,
                                fifteen_moves *moves)
{
    struct yard yard;
    fifteen_status status = yard_create(&zones->problem, &zones->structure, budget, &yard)
                                ? solve_zones(&yard, zones)
                                : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK) {
        fifteen_moves empty = *moves;
        *moves = yard.board.moves;
        yard.board.moves = empty;
    }
    yard_free(&yard);
    return status;
}

fifteen_status graph_construct(const struct graph_problem *problem, const struct budget *budget,
                               fifteen_moves *moves)
{
    struct zones zones;
    fifteen_status status;
    if (!zones_create(problem, &zones))
        status = FIFTEEN_NO_MEMORY;
    else if (!rule_holds(&zones))
        status = FIFTEEN_UNSOLVABLE;
    else if (problem->graph->cells > GRAPH_CONSTRUCT_MAX_CELLS)
        status = FIFTEEN_UNSUPPORTED;
    else
        status = construct(&zones, budget, moves);
    zones_free(&zones);
    return status;
}
