/* Shuffling until a board fails the rule is uniform, and with distinct tiles at least half do. With
 * colours hardly any may, so after many shuffles two tiles are swapped across a barrier instead. */
#include "scramble/unsolvable.h"

#include "base/context.h"
#include "scramble/draw.h"
#include "theory/rule.h"

#include <string.h>

enum { SHUFFLES_BEFORE_SWAP = 64 };

/* What a cell's tile or blank can never leave: its component or, if there is only one, its zone. */
static uint32_t prison_of(const struct zones *zones, uint32_t cell)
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
        if (prison_of(zones, cell) == NOWHERE)
            continue;
        first = first == NOWHERE ? cell : first;
        bool is_unlike = tiles[cell] != tiles[first];
        bool is_apart = prison_of(zones, cell) != prison_of(zones, first);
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
