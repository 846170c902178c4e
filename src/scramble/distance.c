#include "scramble/distance.h"

#include "base/context.h"
#include "scramble/climb.h"

/* A puzzle is listed if all its boards together have no more cells than this. */
enum { MOST_LISTED_CELLS = 1 << 26 };

static const double default_seconds = 30;

static fifteen_status fail_too_far(const struct grader *grader, uint32_t farthest)
{
    return FAIL(board_context(grader->goal), FIFTEEN_BAD_INPUT,
                "there is no board at distance %u: none needs more than %u move%s",
                grader->distance, farthest, farthest == 1 ? "" : "s");
}

static fifteen_status list_boards(struct grader *grader, const struct budget *budget)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(grader->goal, grader->goal, &problem);
    if (status == FIFTEEN_OK)
        status = budget_set_error(
            budget, sphere_create(&problem, grader->distance, budget, &grader->sphere));
    if (status != FIFTEEN_OK)
        sphere_free(&grader->sphere);
    return status;
}

static fifteen_status deal_listed(struct grader *grader, struct random *random,
                                  const struct budget *budget, fifteen_board *board)
{
    const struct sphere *sphere = &grader->sphere;
    fifteen_status status = sphere->tiles ? FIFTEEN_OK : list_boards(grader, budget);
    if (status != FIFTEEN_OK)
        return status;
    if (sphere->distance < grader->distance)
        return fail_too_far(grader, sphere->distance);
    sphere_unpack(sphere, random_below(random, sphere_size(sphere)), board->puzzle->cell_count,
                  board->tiles);
    return FIFTEEN_OK;
}

static fifteen_status deal(struct grader *grader, struct random *random,
                           const struct budget *budget, fifteen_board *board)
{
    if ((uint64_t)grader->bounds.boards * board->puzzle->cell_count <= MOST_LISTED_CELLS)
        return deal_listed(grader, random, budget, board);
    if (grader->distance > grader->bounds.distance)
        return fail_too_far(grader, grader->bounds.distance);
    return climb_to_distance(grader->goal, grader->distance, random, budget, board);
}

fifteen_status grader_deal(struct grader *grader, struct random *random,
                           const fifteen_limits *limits, fifteen_board *board)
{
    fifteen_context *context = board_context(board);
    struct budget budget;
    fifteen_status status = budget_start(&budget, context, limits);
    if (budget.limits.seconds == 0)
        budget_restart(&budget, 0, default_seconds);
    if (status == FIFTEEN_OK && grader->bounds.boards == 0)
        status = bounds_find(grader->goal, &grader->bounds);
    if (status == FIFTEEN_OK)
        status = deal(grader, random, &budget, board);
    if (status == FIFTEEN_TIME_LIMIT || status == FIFTEEN_MEMORY_LIMIT)
        return FAIL(context, status,
                    "no board at distance %u was found within the %s limit; a higher limit may "
                    "find one, if there is any",
                    grader->distance, status == FIFTEEN_TIME_LIMIT ? "time" : "memory");
    if (status == FIFTEEN_UNSUPPORTED)
        context_set_error(context, "a board at distance %u needs the solver here, but %s",
                          grader->distance, context->error);
    return status;
}

void grader_free(struct grader *grader)
{
    sphere_free(&grader->sphere);
}
