#include "scramble/bounds.h"

#include "base/context.h"
#include "theory/decomposition.h"

/* The farthest boards from a goal with the blank in a corner, as complete searches have found
 * them on grids that are too large to list here. */
static const struct {
    struct grid grid;
    uint32_t distance;
} known[] = {{{3, 4}, 53}, {{4, 3}, 53}, {{4, 4}, 80}};

/* The division must be exact. */
static uint32_t scale(uint32_t count, uint32_t times, uint32_t over)
{
    uint64_t scaled = (uint64_t)count * times / over;
    return count == COUNTLESS || scaled > COUNTLESS ? COUNTLESS : (uint32_t)scaled;
}

static uint32_t count_placements(const struct component *component)
{
    uint32_t count = 1;
    for (uint32_t i = 1; i <= component->blanks; i++)
        count = scale(count, component->size - component->blanks + i, i);
    return count;
}

static uint32_t count_orders(const struct zones *zones, const struct zone *zone)
{
    if (zone->freedom == FREEDOM_NONE || zone->freedom == FREEDOM_ROTATE)
        return zone->freedom == FREEDOM_NONE ? 1 : zone->size;
    const uint32_t *tiles = zones->goal.tiles + zone->first;
    uint32_t count = 1;
    for (uint32_t i = 0; i < zone->size; i++)
        count = scale(count, i + 1, ++zones->scratch[tiles[i]]);
    for (uint32_t i = 0; i < zone->size; i++)
        zones->scratch[tiles[i]] = 0;
    return count;
}

static uint32_t count_boards(const struct zones *zones)
{
    uint32_t count = 1;
    for (uint32_t i = 0; i < zones->structure.component_count; i++)
        count = scale(count, count_placements(&zones->structure.components[i]), 1);
    for (uint32_t i = 0; i < zones->count; i++)
        count = scale(count, count_orders(zones, &zones->list[i]), 1);
    return count;
}

static uint32_t from_edge(uint32_t place, uint32_t side)
{
    return 2 * place < side ? place : side - 1 - place;
}

/* Any other goal is a few moves from one with the blank in a corner; colours only help. */
static uint32_t known_distance(const fifteen_board *goal)
{
    struct grid grid = goal->puzzle->grid;
    uint32_t blank = board_find(goal, BLANK);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (grid_equal(grid, known[i].grid) && board_takes_directions(goal))
            return known[i].distance + from_edge(blank % grid.width, grid.width) +
                   from_edge(blank / grid.width, grid.height);
    return COUNTLESS;
}

fifteen_status bounds_find(const fifteen_board *goal, struct bounds *bounds)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(goal, goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    struct zones zones;
    bool made = zones_create(&problem, &zones);
    if (made) {
        uint32_t boards = count_boards(&zones);
        uint32_t distance = known_distance(goal);
        *bounds = (struct bounds){boards, distance < boards ? distance : boards - 1};
    }
    zones_free(&zones);
    return made ? FIFTEEN_OK : FAIL_NO_MEMORY(problem.context);
}
