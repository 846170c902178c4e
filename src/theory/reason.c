/* A tile that is shut in on the wrong side of something. */
#include "theory/reason.h"

#include "base/memory.h"
#include "theory/decomposition.h"
#include "theory/rule.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct stray {
    uint32_t tile; /* 0 if there is none. */
    uint32_t cell; /* Where it is, in a component or zone that has too many such tiles. */
    uint32_t home; /* Where the goal has one, in a component or zone that has too few. */
};

/* Both arrangements, listed so that each component or zone is a range of slots. */
struct lists {
    struct tile_lists start;
    struct tile_lists goal;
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

/* Prefers one in the wrong component to one in the wrong zone. Takes linear time, and returns false
 * if memory ran out. */
static bool stray_find(const struct zones *zones, struct stray *stray)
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

void ruling_say(struct ruling *ruling, const char *format, ...)
{
    size_t used = strlen(ruling->reason);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ruling->reason + used, sizeof ruling->reason - used, format, arguments);
    va_end(arguments);
}

void ruling_set_repair(struct ruling *ruling, uint32_t a, uint32_t b)
{
    ruling->repair[0] = a < b ? a : b;
    ruling->repair[1] = a < b ? b : a;
}

enum { CELLS_NAMED = 7 };

/* Puts a cell into a short sorted list, from which the highest drops out. */
static void keep_lowest(uint32_t lowest[CELLS_NAMED], uint32_t cell)
{
    for (uint32_t i = 0; i < CELLS_NAMED; i++) {
        uint32_t held = lowest[i];
        lowest[i] = cell < held ? cell : held;
        cell = cell < held ? held : cell;
    }
}

/* "cells 1, 2 and 5" or "cells 1, 2, 3, 4 and 96 more", for `extra` and a list. */
static void say_cells(uint32_t extra, const uint32_t *cells, uint32_t count, struct ruling *ruling)
{
    uint32_t lowest[CELLS_NAMED];
    for (uint32_t i = 0; i < CELLS_NAMED; i++)
        lowest[i] = i == 0 ? extra : NOWHERE;
    for (uint32_t i = 0; i < count; i++)
        keep_lowest(lowest, cells[i]);
    uint32_t named = count < CELLS_NAMED ? count : 4;
    for (uint32_t i = 0; i < named; i++)
        ruling_say(ruling, "%s%u", i == 0 ? "cells " : ", ", lowest[i] + 1);
    if (named == count)
        ruling_say(ruling, " and %u", lowest[count] + 1);
    else
        ruling_say(ruling, " and %u more", count + 1 - named);
}

static void say_block(const struct zones *zones, uint32_t index, struct ruling *ruling)
{
    static const char *const names[] = {[BLOCK_BRIDGE] = "bridge between",
                                        [BLOCK_CYCLE] = "cycle of",
                                        [BLOCK_THETA0] = "block of",
                                        [BLOCK_BIPARTITE] = "block of",
                                        [BLOCK_OTHER] = "block of"};
    const struct graph_block *block = &zones->structure.blocks[index];
    ruling_say(ruling, "the %s ", names[block->kind]);
    say_cells(block->gate, zones->structure.bodies + block->first, block->size, ruling);
}

static void say_corridor(const struct corridor *corridor, struct ruling *ruling)
{
    ruling_say(ruling, "the corridor between ");
    say_cells(corridor->top, &corridor->bottom, 1, ruling);
}

static bool is_whole_puzzle(const struct zones *zones)
{
    return zones->count == 1 && zones->structure.component_count == 1;
}

/* Names a block or a ring. */
static void say_place(const struct zones *zones, const struct zone *zone, struct ruling *ruling)
{
    if (is_whole_puzzle(zones)) {
        ruling_say(ruling, "%s", zone->freedom == FREEDOM_ROTATE ? "the cycle" : "the puzzle");
    } else if (zone->kind == ZONE_BLOCK) {
        say_block(zones, zone->part, ruling);
    } else {
        const struct component *ring = &zones->structure.components[zone->part];
        ruling_say(ruling, "the cycle of ");
        say_cells(ring->root, zones->structure.order + ring->first + 1, ring->size - 1, ruling);
    }
}

static uint32_t blanks_near(const struct zones *zones, uint32_t cell)
{
    return structure_component(&zones->structure, cell)->blanks;
}

static uint32_t depth_of(const struct zones *zones, uint32_t cell)
{
    return zones->structure.sites[cell].depth;
}

/* The cell by which the way from one block to another leaves the first. */
static uint32_t find_exit(const struct structure *structure, uint32_t from, uint32_t to)
{
    uint32_t cell = structure->blocks[to].gate;
    while (cell != NOWHERE && structure->sites[cell].block != from)
        cell = structure->sites[cell].parent;
    return cell == NOWHERE ? structure->blocks[from].gate : cell;
}

static void blame_cut_vertex(const struct zones *zones, struct stray stray, const struct zone *ours,
                             const struct zone *theirs, struct ruling *ruling)
{
    ruling_say(ruling,
               "Tile %u on cell %u cannot cross the cut vertex at cell %u: with one blank it never "
               "leaves ",
               stray.tile, stray.cell + 1,
               find_exit(&zones->structure, ours->part, theirs->part) + 1);
    say_block(zones, ours->part, ruling);
    ruling_say(ruling, ", and the goal's tile %u on cell %u belongs to ", stray.tile,
               stray.home + 1);
    say_block(zones, theirs->part, ruling);
    ruling_say(ruling, ".");
}

/* Of two rooms, the corridor above the deeper lies between them. */
static void blame_long_corridor(const struct zones *zones, struct stray stray,
                                const struct zone *ours, const struct zone *theirs,
                                struct ruling *ruling)
{
    const struct rooms *rooms = &zones->rooms;
    uint32_t a = rooms->list[ours->part].top;
    uint32_t b = rooms->list[theirs->part].top;
    const struct corridor *corridor =
        &rooms->corridors[rooms->corridor_of[depth_of(zones, a) > depth_of(zones, b) ? a : b]];
    ruling_say(ruling, "Tile %u on cell %u cannot cross ", stray.tile, stray.cell + 1);
    say_corridor(corridor, ruling);
    ruling_say(
        ruling,
        ": that takes %u blanks and there are %u, so it can never take its place on cell %u.",
        corridor->length + 2, blanks_near(zones, stray.cell), stray.home + 1);
}

static void blame_stuck_tile(const struct zones *zones, struct stray stray, const struct zone *ours,
                             const struct zone *theirs, struct ruling *ruling)
{
    bool stuck = ours->kind == ZONE_CORRIDOR;
    if (stuck)
        ruling_say(ruling, "Tile %u on cell %u is stuck in ", stray.tile, stray.cell + 1);
    else
        ruling_say(ruling, "Tile %u on cell %u cannot get deep enough into ", stray.tile,
                   stray.cell + 1);
    say_corridor(&zones->rooms.corridors[stuck ? ours->part : theirs->part], ruling);
    ruling_say(ruling,
               ": %u blanks are too few to let it pass the tiles %s, so it can never take its "
               "place on cell %u.",
               blanks_near(zones, stray.cell), stuck ? "beside it" : "there", stray.home + 1);
}

static void blame_stray(const struct zones *zones, struct stray stray, struct ruling *ruling)
{
    const struct site *sites = zones->structure.sites;
    if (sites[stray.cell].component != sites[stray.home].component) {
        ruling_say(ruling,
                   "Tile %u on cell %u is wanted on cell %u, in another component: no path joins "
                   "the two cells.",
                   stray.tile, stray.cell + 1, stray.home + 1);
        return;
    }
    const struct zone *ours = &zones->list[zones->start.zone_of[stray.cell]];
    const struct zone *theirs = &zones->list[zones->goal.zone_of[stray.home]];
    if (ours->kind == ZONE_BLOCK)
        blame_cut_vertex(zones, stray, ours, theirs, ruling);
    else if (ours->kind == ZONE_ROOM && theirs->kind == ZONE_ROOM)
        blame_long_corridor(zones, stray, ours, theirs, ruling);
    else
        blame_stuck_tile(zones, stray, ours, theirs, ruling);
}

static void blame_order(const struct zones *zones, const struct zone *zone, struct ruling *ruling)
{
    const uint32_t *cells = zones->start.cells;
    uint32_t wrong = NOWHERE;
    for (uint32_t slot = zone->first; slot < zone->first + zone->size; slot++)
        if (zones->start.tiles[slot] != zones->goal.tiles[slot] &&
            (wrong == NOWHERE || cells[slot] < cells[wrong]))
            wrong = slot;
    uint32_t blanks = blanks_near(zones, cells[wrong]);
    if (zone->kind == ZONE_CORRIDOR) {
        ruling_say(ruling, "With %u blanks the tiles stuck in ", blanks);
        say_corridor(&zones->rooms.corridors[zone->part], ruling);
        ruling_say(ruling, " cannot pass each other");
    } else if (blanks > 0) {
        ruling_say(ruling, "Tiles in a single line cannot pass each other");
    } else {
        ruling_say(ruling, "%s",
                   is_whole_puzzle(zones) ? "With no blank nothing can move"
                                          : "Nothing can move in a component with no blank");
    }
    ruling_say(ruling, ", and cell %u holds tile %u where the goal's order has tile %u.",
               cells[wrong] + 1, zones->start.tiles[wrong], zones->goal.tiles[wrong]);
}

/* With distinct tiles, some tile has the wrong one after it. */
static void blame_ring(const struct zones *zones, const struct zone *zone, struct ruling *ruling)
{
    ruling_say(ruling, "Tiles cannot pass each other on ");
    say_place(zones, zone, ruling);
    if (rule_find_twin(zones, zone) != 0) {
        ruling_say(ruling, ", and no turn of their order round it gives the goal's.");
        return;
    }
    const uint32_t *tiles = zones->start.tiles + zone->first;
    const uint32_t *goal = zones->goal.tiles + zone->first;
    uint32_t size = zone->size;
    uint32_t turn = 0;
    while (goal[turn] != tiles[0])
        turn++;
    uint32_t slot = 1;
    while (tiles[slot] == goal[(slot + turn) % size])
        slot++;
    ruling_say(ruling,
               ", and going round it tile %u is followed by tile %u where the goal's order has "
               "tile %u.",
               tiles[slot - 1], tiles[slot], goal[(slot + turn) % size]);
}

static void say_parity(const struct zones *zones, const struct zone *zone, struct ruling *ruling)
{
    uint32_t swaps = rule_count_swaps(zones, zone);
    ruling_say(ruling, "With the blank walked home, ");
    say_place(zones, zone, ruling);
    ruling_say(ruling, " is %u swap%s from the goal. It is bipartite, so %s.", swaps,
               plural_s(swaps),
               swaps % 2 ? "every round trip of the blank makes an even number of swaps, and the "
                           "parity stays odd"
                         : "the parity must be even, which is all that a solution needs");
}

static void say_theta0(const struct zones *zones, const struct zone *zone, struct ruling *ruling)
{
    ruling_say(ruling, "With one blank, ");
    say_place(zones, zone, ruling);
    ruling_say(ruling,
               " is the exception θ0, whose moves make only 120 of the 720 orders of its six "
               "tiles, and the goal's is %s of them.",
               ruling->solvable ? "one" : "not one");
}

static void blame_zone(const struct zones *zones, struct ruling *ruling)
{
    const struct zone *zone = zones->list;
    while (rule_passes(zones, zone))
        zone++;
    if (zone->freedom == FREEDOM_NONE)
        blame_order(zones, zone, ruling);
    else if (zone->freedom == FREEDOM_ROTATE)
        blame_ring(zones, zone, ruling);
    else if (zone->freedom == FREEDOM_THETA0)
        say_theta0(zones, zone, ruling);
    else
        say_parity(zones, zone, ruling);
}

static void praise_only_zone(const struct zones *zones, struct ruling *ruling)
{
    const struct zone *zone = zones->list;
    uint32_t twin = rule_find_twin(zones, zone);
    if (zone->freedom == FREEDOM_NONE)
        ruling_say(ruling, "The tiles are already in the goal's order.");
    else if (zone->freedom == FREEDOM_ROTATE)
        ruling_say(ruling, "The tiles are already in the goal's order round the cycle.");
    else if (zone->freedom == FREEDOM_THETA0)
        say_theta0(zones, zone, ruling);
    else if (zone->kind == ZONE_ROOM)
        ruling_say(ruling, REASON_BLANKS, zones->structure.components->blanks);
    else if (zone->freedom == FREEDOM_ANY)
        ruling_say(ruling, "The puzzle has an odd cycle and no cut vertex, so every arrangement "
                           "can be reached.");
    else if (twin != 0)
        ruling_say(ruling, REASON_TWINS, twin);
    else
        say_parity(zones, zone, ruling);
}

static void praise(const struct zones *zones, struct ruling *ruling)
{
    const struct structure *structure = &zones->structure;
    if (is_whole_puzzle(zones))
        praise_only_zone(zones, ruling);
    else if (structure->component_count > 1)
        ruling_say(ruling,
                   "Each of the %u components holds the goal's tiles, in an order that its blanks "
                   "can turn into the goal's.",
                   structure->component_count);
    else if (structure->components->regime == REGIME_BLOCKS)
        ruling_say(ruling,
                   "With one blank no tile crosses a cut vertex, but each of the %u blocks holds "
                   "the goal's tiles, in an order that the blank can turn into the goal's.",
                   structure->block_count);
    else
        ruling_say(ruling,
                   "With %u blanks some corridors cannot be crossed, but no tile needs to cross "
                   "one, or to pass a tile that is stuck in one.",
                   structure->components->blanks);
}

bool reason_write(const struct zones *zones, struct ruling *ruling)
{
    struct stray stray;
    if (ruling->solvable)
        praise(zones, ruling);
    else if (!stray_find(zones, &stray))
        return false;
    else if (stray.tile != 0)
        blame_stray(zones, stray, ruling);
    else
        blame_zone(zones, ruling);
    return true;
}
