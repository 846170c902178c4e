#include "solve/anytime.h"

#include "base/random.h"
#include "platform/pages.h"
#include "solve/beam/pass.h"
#include "solve/beam/polish.h"
#include "solve/beam/region.h"

/* A first narrow pass gives a good answer early, if the budget is many times its cost. */
enum { PILOT_WIDTH = 32, PILOT_COSTS = 32 };
/* Past this width, several passes do better than one that is wider. */
enum { AMPLE_WIDTH = 4000 };

/* Shares of the budget, each of what is left at the time. */
static const double share_backward = 0.45;
static const double share_forward = 0.9;
static const double share_for_polish = 0.2;
static const double share_for_ending = 0.4;
/* An ending begins at least this far into the best moves, and at most this much farther. */
static const double least_kept = 0.3;
static const double kept_range = 0.6;

struct anytime {
    const struct position *position;
    struct budget budget;
    struct network *network;
    size_t widest;
    struct random random;
};

/* A part of the best solution to search for again. */
struct attempt {
    bool backward; /* From the goal to the start. */
    double kept;   /* The share of the moves, at the beginning of the search, that stay. */
    double share;  /* Of the budget. */
    size_t widest;
};

static bool is_proved(const struct anytime *anytime)
{
    return fifteen_solution_optimal(anytime->budget.solution);
}

/* Searches for a shorter ending of the best moves. The position is the one that they solve, and is
 * used up. */
static fifteen_status search_ending(struct anytime *anytime, struct position *position,
                                    struct attempt attempt)
{
    fifteen_solution *solution = anytime->budget.solution;
    const fifteen_moves *best = solution->sequences;
    size_t kept = (size_t)(attempt.kept * (double)best->length);
    region_play(position, best->steps, kept);
    region_crop(position, box_widened(region_of_disorder(position), position->grid, 2));
    struct run_request request = {
        .budget = &anytime->budget,
        .network = anytime->network,
        .reserve = budget_left(&anytime->budget) * (1 - attempt.share),
        .widest = attempt.widest < anytime->widest ? attempt.widest : anytime->widest,
        .longest = best->length - kept - 1,
    };
    fifteen_moves ending = {.context = position->context};
    fifteen_status status = pass_solve(position, request, &ending);
    if (status != FIFTEEN_NO_MEMORY && polish_offer_ending(solution, kept, &ending) != FIFTEEN_OK)
        status = FIFTEEN_NO_MEMORY;
    moves_clear(&ending);
    return status;
}

static fifteen_status try_attempt(struct anytime *anytime, struct attempt attempt)
{
    fifteen_solution *solution = anytime->budget.solution;
    fifteen_status status = budget_poll(&anytime->budget);
    if (status != FIFTEEN_OK || is_proved(anytime))
        return status;
    struct position position;
    if (!(attempt.backward ? region_inverse : position_copy)(anytime->position, &position))
        return FIFTEEN_NO_MEMORY;
    if (attempt.backward)
        fifteen_moves_invert(solution->sequences);
    status = search_ending(anytime, &position, attempt);
    if (attempt.backward)
        fifteen_moves_invert(solution->sequences);
    position_free(&position);
    return status;
}

static fifteen_status polish(struct anytime *anytime, double share)
{
    fifteen_status status = budget_poll(&anytime->budget);
    if (status == FIFTEEN_OK && !is_proved(anytime))
        status = polish_corner(anytime->position, &anytime->budget, share / 2);
    if (status == FIFTEEN_OK && !is_proved(anytime))
        status = polish_windows(anytime->position, &anytime->budget, share / 2);
    return status;
}

static double affordable_width(const struct anytime *anytime)
{
    const struct budget *budget = &anytime->budget;
    return run_affordable_width(budget, anytime->position, budget_left(budget));
}

/* The passes over the whole board, which get most of the budget. */
static fifteen_status search_whole(struct anytime *anytime)
{
    fifteen_status status = FIFTEEN_OK;
    if (affordable_width(anytime) > PILOT_WIDTH * PILOT_COSTS)
        status = try_attempt(anytime, (struct attempt){.share = 1, .widest = PILOT_WIDTH});
    if (status == FIFTEEN_OK && grid_cells(anytime->position->grid) <= 16)
        status = polish(anytime, 0.5);
    if (status == FIFTEEN_OK && affordable_width(anytime) > AMPLE_WIDTH)
        status = try_attempt(anytime, (struct attempt){true, 0, share_backward, SIZE_MAX});
    if (status == FIFTEEN_OK)
        status = try_attempt(anytime, (struct attempt){false, 0, share_forward, SIZE_MAX});
    return status;
}

/* Spends what is left on endings of random lengths, in either direction. */
static fifteen_status search_parts(struct anytime *anytime)
{
    fifteen_status status = polish(anytime, share_for_polish);
    while (status == FIFTEEN_OK && !is_proved(anytime)) {
        struct attempt attempt = {
            .backward = random_below(&anytime->random, 2),
            .kept = least_kept + kept_range * random_below(&anytime->random, 1000) / 1000,
            .share = share_for_ending,
            .widest = SIZE_MAX,
        };
        status = try_attempt(anytime, attempt);
    }
    return status;
}

fifteen_status anytime_solve(const struct position *position, const fifteen_solve_options *options,
                             struct watch *watch, fifteen_solution *solution)
{
    /* In a single row or column the blank has only one way to go. */
    if (position->grid.width < 2 || position->grid.height < 2)
        solution_raise_bound(solution, position_manhattan(position));
    if (fifteen_solution_optimal(solution) || position->grid.width < 2 || position->grid.height < 2)
        return FIFTEEN_OK;
    struct anytime anytime = {.position = position,
                              .budget = budget_start(options, watch, solution)};
    anytime.widest = run_widest(&anytime.budget, position->grid);
    if (anytime.widest == 0)
        return FIFTEEN_MEMORY_LIMIT;
    /* In whole pages, so that no vector of it lies across two cache lines. */
    anytime.network = pages_allocate(sizeof *anytime.network, PAGES_SPARSE);
    if (!anytime.network)
        return FIFTEEN_NO_MEMORY;
    network_build(anytime.network, &fitted_weights);

    fifteen_status status = search_whole(&anytime);
    if (status == FIFTEEN_OK)
        status = search_parts(&anytime);
    pages_free(anytime.network, sizeof *anytime.network);
    return status;
}
