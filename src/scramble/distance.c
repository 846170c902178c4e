#include "scramble/distance.h"

#include "base/context.h"
#include "scramble/climb.h"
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

static uint32_t count_orders(const struct decomposition *parts, const struct puzzle_part *part)
{
    if (part->group == GROUP_TRIVIAL || part->group == GROUP_CYCLIC)
        return part->group == GROUP_TRIVIAL ? 1 : part->size;
    const uint32_t *tiles = parts->goal.tiles + part->first;
    uint32_t count = 1;
    for (uint32_t i = 0; i < part->size; i++)
        count = scale(count, i + 1, ++parts->scratch[tiles[i]]);
    for (uint32_t i = 0; i < part->size; i++)
        parts->scratch[tiles[i]] = 0;
    return count;
}

static uint32_t count_boards(const struct decomposition *parts)
{
    uint32_t count = 1;
    for (uint32_t i = 0; i < parts->tree.component_count; i++)
        count = scale(count, count_placements(&parts->tree.components[i]), 1);
    for (uint32_t i = 0; i < parts->count; i++)
        count = scale(count, count_orders(parts, &parts->list[i]), 1);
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

fifteen_status size_bounds_find(const fifteen_board *goal, struct size_bounds *bounds)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(goal, goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    struct decomposition parts;
    bool made = decomposition_create(&problem, &parts);
    if (made) {
        uint32_t boards = count_boards(&parts);
        uint32_t distance = known_distance(goal);
        *bounds = (struct size_bounds){boards, distance < boards ? distance : boards - 1};
    }
    decomposition_free(&parts);
    return made ? FIFTEEN_OK : FAIL_NO_MEMORY(problem.context);
}

/* A puzzle is listed if all its boards together have no more cells than this. */
enum { MOST_LISTED_CELLS = 1 << 26 };

static const double default_seconds = 30;

static fifteen_status fail_too_far(const struct distance_dealer *dealer, uint32_t farthest)
{
    return FAIL(board_context(dealer->goal), FIFTEEN_BAD_INPUT,
                "there is no board at distance %u: none needs more than %u move%s",
                dealer->distance, farthest, farthest == 1 ? "" : "s");
}

static fifteen_status list_boards(struct distance_dealer *dealer, const struct budget *budget)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(dealer->goal, dealer->goal, &problem);
    if (status == FIFTEEN_OK)
        status = budget_set_error(
            budget, sphere_create(&problem, dealer->distance, budget, &dealer->sphere));
    if (status != FIFTEEN_OK)
        sphere_free(&dealer->sphere);
    return status;
}

static fifteen_status deal_listed(struct distance_dealer *dealer, struct random *random,
                                  const struct budget *budget, fifteen_board *board)
{
    const struct sphere *sphere = &dealer->sphere;
    fifteen_status status = sphere->tiles ? FIFTEEN_OK : list_boards(dealer, budget);
    if (status != FIFTEEN_OK)
        return status;
    if (sphere->distance < dealer->distance)
        return fail_too_far(dealer, sphere->distance);
    sphere_unpack(sphere, random_below(random, sphere_size(sphere)), board->puzzle->cell_count,
                  board->tiles);
    return FIFTEEN_OK;
}

static fifteen_status deal(struct distance_dealer *dealer, struct random *random,
                           const struct budget *budget, fifteen_board *board)
{
    if ((uint64_t)dealer->bounds.boards * board->puzzle->cell_count <= MOST_LISTED_CELLS)
        return deal_listed(dealer, random, budget, board);
    if (dealer->distance > dealer->bounds.distance)
        return fail_too_far(dealer, dealer->bounds.distance);
    return climb_to_distance(dealer->goal, dealer->distance, random, budget, board);
}

fifteen_status distance_deal(struct distance_dealer *dealer, struct random *random,
                             const fifteen_limits *limits, fifteen_board *board)
{
    fifteen_context *context = board_context(board);
    struct budget budget;
    fifteen_status status = budget_start(&budget, context, limits);
    if (budget.limits.seconds == 0)
        budget_restart(&budget, 0, default_seconds);
    if (status == FIFTEEN_OK && dealer->bounds.boards == 0)
        status = size_bounds_find(dealer->goal, &dealer->bounds);
    if (status == FIFTEEN_OK)
        status = deal(dealer, random, &budget, board);
    if (status == FIFTEEN_TIME_LIMIT || status == FIFTEEN_MEMORY_LIMIT)
        return FAIL(context, status,
                    "no board at distance %u was found within the %s limit; a higher limit may "
                    "find one, if there is any",
                    dealer->distance, status == FIFTEEN_TIME_LIMIT ? "time" : "memory");
    if (status == FIFTEEN_UNSUPPORTED)
        context_set_error(context, "a board at distance %u needs the solver here, but %s",
                          dealer->distance, context->error);
    return status;
}

void distance_dealer_free(struct distance_dealer *dealer)
{
    sphere_free(&dealer->sphere);
}
