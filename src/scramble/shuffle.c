/* A reachable board is a place for the blanks of each component, and an order that each zone
 * allows for its tiles. The choices are independent, so uniform ones make a uniform board. Alike
 * tiles are told apart until the end, which is fair because every board then stands for equally
 * many. Lists go by cell number, so nothing depends on how the zones were found. */
#include "scramble/shuffle.h"

#include "base/context.h"
#include "base/memory.h"
#include "scramble/draw.h"
#include "theory/rule.h"

#include <string.h>

enum { SOME_TILE = 1, DEAL_ARRAYS = 6 };

/* Each array has an entry for each cell. */
struct uniform_deal {
    struct random *random;
    struct zones zones;
    uint32_t *labels;      /* The goal, with each tile named by its cell, from 1. */
    uint32_t *goal_slots;  /* Each zone's slots, in the order of their cells in the goal, */
    uint32_t *start_slots; /* and in the board that is being dealt. */
    uint32_t *list;
    uint32_t *counts;
    uint32_t *slot_of;
};

static bool place_blanks(const struct uniform_deal *deal, const struct graph_problem *problem,
                         uint32_t *tiles)
{
    struct structure structure;
    if (!structure_create(problem->context, problem->graph, problem->goal, &structure))
        return false;
    for (uint32_t cell = 0; cell < problem->graph->cells; cell++) {
        uint32_t index = structure.sites[cell].component;
        deal->list[structure.components[index].first + deal->counts[index]++] = cell;
        tiles[cell] = SOME_TILE;
    }
    for (uint32_t i = 0; i < structure.component_count; i++) {
        const struct component *component = &structure.components[i];
        uint32_t *cells = deal->list + component->first;
        draw_sample(deal->random, cells, component->size, component->blanks);
        for (uint32_t j = 0; j < component->blanks; j++)
            tiles[cells[j]] = BLANK;
    }
    structure_free(&structure);
    return true;
}

static void sort_slots(const struct uniform_deal *deal, const struct tile_lists *lists,
                       uint32_t *slots)
{
    const struct zones *zones = &deal->zones;
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct zone *zone = &zones->list[i];
        deal->counts[i] = zone->first;
        for (uint32_t slot = zone->first; slot < zone->first + zone->size; slot++)
            deal->slot_of[lists->cells[slot]] = slot;
    }
    for (uint32_t cell = 0; cell < zones->problem.graph->cells; cell++)
        if (lists->zone_of[cell] != NOWHERE)
            slots[deal->counts[lists->zone_of[cell]]++] = deal->slot_of[cell];
}

/* The tile that is drawn for the zone's lowest cell settles where the others go. */
static void rotate_zone(const struct uniform_deal *deal, const struct zone *zone)
{
    uint32_t turn = 0;
    if (zone->freedom == FREEDOM_ROTATE && zone->size > 1) {
        uint32_t drawn = deal->goal_slots[zone->first + random_below(deal->random, zone->size)];
        turn = zone->size + drawn - deal->start_slots[zone->first];
    }
    const uint32_t *goal = deal->zones.goal.tiles + zone->first;
    for (uint32_t i = 0; i < zone->size; i++)
        deal->zones.start.tiles[zone->first + i] = goal[(i + turn) % zone->size];
}

static void shuffle_zone(const struct uniform_deal *deal, const struct zone *zone)
{
    for (uint32_t i = 0; i < zone->size; i++)
        deal->list[i] = deal->zones.goal.tiles[deal->goal_slots[zone->first + i]];
    draw_shuffle(deal->random, deal->list, zone->size);
    for (uint32_t i = 0; i < zone->size; i++)
        deal->zones.start.tiles[deal->start_slots[zone->first + i]] = deal->list[i];
}

static void order_zone(const struct uniform_deal *deal, const struct zone *zone)
{
    if (zone->freedom == FREEDOM_NONE || zone->freedom == FREEDOM_ROTATE) {
        rotate_zone(deal, zone);
        return;
    }
    /* One order in six suits theta0. */
    do
        shuffle_zone(deal, zone);
    while (zone->freedom == FREEDOM_THETA0 && !rule_passes(&deal->zones, zone));
    const uint32_t *slots = deal->start_slots + zone->first;
    if (zone->freedom == FREEDOM_EVEN && !rule_passes(&deal->zones, zone))
        list_swap(deal->zones.start.tiles, slots[0], slots[1]);
}

static void place_tiles(const struct uniform_deal *deal, const fifteen_board *goal, uint32_t *tiles)
{
    const struct zones *zones = &deal->zones;
    sort_slots(deal, &zones->goal, deal->goal_slots);
    sort_slots(deal, &zones->start, deal->start_slots);
    for (uint32_t cell = 0; cell < goal->puzzle->cell_count; cell++) {
        if (goal->tiles[cell] == BLANK)
            continue;
        const struct zone *zone = &zones->list[zones->goal.zone_of[cell]];
        if (zones->goal.cells[deal->goal_slots[zone->first]] != cell)
            continue;
        order_zone(deal, zone);
        for (uint32_t slot = zone->first; slot < zone->first + zone->size; slot++)
            tiles[zones->start.cells[slot]] = goal->tiles[zones->start.tiles[slot] - 1];
    }
}

fifteen_status uniform_draw(const fifteen_board *goal, struct random *random, uint32_t *tiles)
{
    const struct graph *graph;
    fifteen_status status = puzzle_graph(goal->puzzle, &graph);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_context *context = board_context(goal);
    size_t cells = graph->cells;
    uint32_t *arrays = memory_allocate(context, DEAL_ARRAYS * cells, sizeof *arrays);
    if (!arrays)
        return FAIL_NO_MEMORY(context);
    struct uniform_deal deal = {
        .random = random,
        .labels = arrays,
        .goal_slots = arrays + cells,
        .start_slots = arrays + 2 * cells,
        .list = arrays + 3 * cells,
        .counts = arrays + 4 * cells,
        .slot_of = arrays + 5 * cells,
    };
    for (uint32_t cell = 0; cell < cells; cell++)
        deal.labels[cell] = goal->tiles[cell] == BLANK ? BLANK : cell + 1;

    struct graph_problem problem = {context, graph, tiles, deal.labels};
    bool done = place_blanks(&deal, &problem, tiles);
    if (done) {
        done = zones_create(&problem, &deal.zones);
        if (done)
            place_tiles(&deal, goal, tiles);
        zones_free(&deal.zones);
    }
    memory_free(context, arrays);
    return done ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
}

bool uniform_is_by_parity(const fifteen_board *goal)
{
    struct grid grid = goal->puzzle->grid;
    return board_takes_directions(goal) && grid.width > 1 && grid.height > 1 &&
           grid_cells(grid) > 4;
}

void uniform_draw_by_parity(const fifteen_board *goal, struct random *random, uint32_t *tiles)
{
    struct grid grid = goal->puzzle->grid;
    uint32_t count = grid_cells(grid) - 1;
    uint32_t home = board_find(goal, BLANK);
    uint32_t blank = random_below(random, count + 1);
    memcpy(tiles, goal->tiles, home * sizeof *tiles);
    memcpy(tiles + home, goal->tiles + home + 1, (count - home) * sizeof *tiles);
    bool odd = draw_shuffle(random, tiles, count);
    /* Moving the blank through the list is one more swap for each tile that it passes. */
    if ((odd + gap_between(home, blank) + grid_distance(grid, home, blank)) % 2 == 1)
        list_swap(tiles, 0, 1);
    memmove(tiles + blank + 1, tiles + blank, (count - blank) * sizeof *tiles);
    tiles[blank] = BLANK;
}

/* Shuffling until a board fails the rule is uniform, and with distinct tiles at least half do. With
 * colours hardly any may, so after many shuffles two tiles are swapped across a barrier instead. */

enum { SHUFFLES_BEFORE_SWAP = 64 };

/* What a cell's tile or blank can never leave: its component or, if there is only one, its zone. */
static uint32_t region_of(const struct zones *zones, uint32_t cell)
{
    return zones->structure.component_count > 1 ? zones->structure.sites[cell].component
                                                : zones->start.zone_of[cell];
}

/* Finds unlike tiles in different prisons, looking through the cells from `start` round. If the
 * first tile has no partner, all that are unlike it share its prison, so any of them will serve. */
static bool find_swap(const struct zones *zones, uint32_t start, uint32_t pair[2])
{
    const uint32_t *tiles = zones->problem.tiles;
    uint32_t cells = zones->problem.graph->cells;
    uint32_t first = NOWHERE;
    pair[0] = pair[1] = NOWHERE;
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t cell = (start + i) % cells;
        if (region_of(zones, cell) == NOWHERE)
            continue;
        first = first == NOWHERE ? cell : first;
        bool is_unlike = tiles[cell] != tiles[first];
        bool is_apart = region_of(zones, cell) != region_of(zones, first);
        if (is_unlike && is_apart) {
            pair[0] = first;
            pair[1] = cell;
            return true;
        }
        if (is_unlike && pair[0] == NOWHERE)
            pair[0] = cell;
        if (is_apart && pair[1] == NOWHERE)
            pair[1] = cell;
    }
    return pair[0] != NOWHERE && pair[1] != NOWHERE;
}

static uint32_t count_commonest(const struct zones *zones, const struct zone *zone)
{
    const uint32_t *tiles = zones->goal.tiles + zone->first;
    uint32_t most = 0;
    for (uint32_t i = 0; i < zone->size; i++)
        most += ++zones->scratch[tiles[i]] > most;
    for (uint32_t i = 0; i < zone->size; i++)
        zones->scratch[tiles[i]] = 0;
    return most;
}

static bool allows_every_order(const struct zones *zones, const struct zone *zone)
{
    uint32_t alike = count_commonest(zones, zone);
    switch (zone->freedom) {
    case FREEDOM_NONE:
        return alike == zone->size;
    case FREEDOM_ROTATE:
        return alike + 1 >= zone->size;
    case FREEDOM_THETA0:
        return alike >= 3; /* Its group can send any three of its six tiles anywhere. */
    case FREEDOM_EVEN:
        return alike >= 2;
    default:
        return true;
    }
}

fifteen_status unsolvable_check(const fifteen_board *goal)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(goal, goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    struct zones zones;
    uint32_t pair[2];
    bool made = zones_create(&problem, &zones);
    bool exists = made && find_swap(&zones, 0, pair);
    for (uint32_t i = 0; made && !exists && i < zones.count; i++)
        exists = !allows_every_order(&zones, &zones.list[i]);
    zones_free(&zones);
    if (!made)
        return FAIL_NO_MEMORY(problem.context);
    if (exists)
        return FIFTEEN_OK;
    return FAIL(problem.context, FIFTEEN_BAD_INPUT,
                "there is no unsolvable board: every arrangement of these tiles on this puzzle "
                "can reach the goal");
}

fifteen_status unsolvable_draw(const fifteen_board *goal, struct random *random, uint32_t *tiles)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(goal, goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    problem.tiles = tiles;
    uint32_t cells = problem.graph->cells;
    for (uint32_t shuffles = 1;; shuffles++) {
        memcpy(tiles, goal->tiles, cells * sizeof *tiles);
        draw_shuffle(random, tiles, cells);
        struct zones zones;
        uint32_t pair[2];
        bool made = zones_create(&problem, &zones);
        bool found = made && !rule_holds(&zones);
        if (made && !found && shuffles >= SHUFFLES_BEFORE_SWAP &&
            find_swap(&zones, random_below(random, cells), pair)) {
            list_swap(tiles, pair[0], pair[1]);
            found = true;
        }
        zones_free(&zones);
        if (!made || found)
            return made ? FIFTEEN_OK : FAIL_NO_MEMORY(problem.context);
    }
}
