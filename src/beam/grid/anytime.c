#include "beam/grid/anytime.h"

#include "base/random.h"
#include "beam/grid/pass.h"
#include "beam/grid/polish.h"
#include "beam/grid/region.h"
#include "platform/pages.h"

#include <math.h>

/* Pilots are cheap passes that give good answers early, in case the user does not wait. The last
 * has this share of the budget, and each one before it a part of the next one's, down to a least
 * width. */
static const double share_for_pilot = 0.04;
static const double pilot_step = 12;
static const double narrowest_pilot = 6;
/* Two passes, one each way, do as well as one twice as wide from about this width on. Past that,
 * their number and their width grow alike. */
static const double ample_width = 5000;

/* Shares of the budget, each of what is left at the time. */
static const double share_to_prove = 0.5;
static const double share_for_passes = 0.93;
static const double share_for_polish = 0.4;
static const double share_for_ending = 0.5;
/* An attempt that ends at once must still use up some effort. */
enum { ATTEMPT_NODES = 1000 };

struct anytime {
    const struct grid_problem *problem;
    struct quota quota;
    struct network *network;
    size_t widest;
};

/* A part of the best solution to search for again. */
struct attempt {
    bool backward; /* From the goal to the start. */
    double kept;   /* The share of the moves, at the beginning of the search, that stay. */
    double share;  /* Of the budget. */
    uint64_t variant;
};

static bool is_proved(const struct anytime *anytime)
{
    return fifteen_solution_optimal(anytime->quota.solution);
}

/* Turns the best moves to face the way that the attempt goes, or back again. They must be the right
 * way round at any report of progress, which may save them in a checkpoint. */
static void turn_moves(fifteen_solution *solution, struct attempt attempt)
{
    if (attempt.backward)
        fifteen_moves_invert(solution->sequences);
}

/* Searches for a shorter ending of the best moves, once turned. The position is the one that they
 * then solve, and is used up. */
static fifteen_status search_ending(struct anytime *anytime, struct grid_problem *problem,
                                    struct attempt attempt)
{
    fifteen_solution *solution = anytime->quota.solution;
    const fifteen_moves *best = solution->sequences;
    size_t kept = (size_t)(attempt.kept * (double)best->length);
    turn_moves(solution, attempt);
    region_play(problem, best->steps, kept);
    turn_moves(solution, attempt);
    region_crop(problem, box_widened(region_of_disorder(problem), problem->grid, 2));
    struct run_request request = {
        .quota = &anytime->quota,
        .network = anytime->network,
        .reserve = quota_left(&anytime->quota) * (1 - attempt.share),
        .widest = anytime->widest,
        /* Fewer pushes may take any number of steps. */
        .longest = quota_counts_pushes(&anytime->quota) ? UINT32_MAX : best->length - kept - 1,
        .variant = attempt.variant,
    };
    fifteen_moves ending = {.context = problem->context};
    fifteen_status status = pass_solve(problem, request, &ending);
    turn_moves(solution, attempt);
    if (status != FIFTEEN_NO_MEMORY && polish_offer_ending(solution, kept, &ending) != FIFTEEN_OK)
        status = FIFTEEN_NO_MEMORY;
    turn_moves(solution, attempt);
    moves_clear(&ending);
    return status;
}

static fifteen_status try_attempt(struct anytime *anytime, struct attempt attempt)
{
    fifteen_solution *solution = anytime->quota.solution;
    fifteen_status status = quota_poll(&anytime->quota);
    if (status != FIFTEEN_OK || is_proved(anytime))
        return status;
    quota_charge_overhead(&anytime->quota, ATTEMPT_NODES + solution->sequences->length / 64);
    struct grid_problem problem;
    if (!(attempt.backward ? region_inverse : grid_problem_copy)(anytime->problem, &problem))
        return FIFTEEN_NO_MEMORY;
    status = search_ending(anytime, &problem, attempt);
    grid_problem_free(&problem);
    return status;
}

static fifteen_status polish(struct anytime *anytime, double share)
{
    fifteen_status status = quota_poll(&anytime->quota);
    if (status == FIFTEEN_OK && !is_proved(anytime))
        status = polish_corner(anytime->problem, &anytime->quota, share / 2);
    if (status == FIFTEEN_OK && !is_proved(anytime))
        status = polish_windows(anytime->problem, &anytime->quota, share / 2);
    return status;
}

static double affordable_width(const struct anytime *anytime)
{
    const struct quota *quota = &anytime->quota;
    const struct grid_problem *problem = anytime->problem;
    return run_affordable_width(quota, problem->grid, grid_problem_manhattan(problem),
                                quota_left(quota));
}

static fifteen_status search_briefly(struct anytime *anytime)
{
    double width = affordable_width(anytime);
    unsigned pilots = 0;
    double share = share_for_pilot * pilot_step;
    for (; width * share / pilot_step >= narrowest_pilot; pilots++)
        share /= pilot_step;
    fifteen_status status = FIFTEEN_OK;
    for (; pilots > 0 && status == FIFTEEN_OK; pilots--) {
        status = try_attempt(anytime, (struct attempt){.share = share});
        share *= pilot_step;
    }
    if (status == FIFTEEN_OK && grid_cells(anytime->problem->grid) <= CORNER_CELLS)
        status = polish(anytime, share_to_prove);
    return status;
}

/* The passes over the whole board, which get most of the budget. The first goes backward: a search
 * ends more easily with the blank at some inner cell than in a corner, where goals mostly have it.
 */
static fifteen_status search_widely(struct anytime *anytime)
{
    double width = affordable_width(anytime);
    double useful = floor(sqrt(2 * fmax(width, 0) / ample_width));
    double passes = fmax(fmax(useful, ceil(width / (double)anytime->widest)), 1);
    double reserve = quota_left(&anytime->quota) * (1 - share_for_passes);
    fifteen_status status = FIFTEEN_OK;
    for (uint64_t made = 0; (double)made < passes; made++) {
        if (status != FIFTEEN_OK || is_proved(anytime))
            break;
        struct attempt attempt = {
            .backward = made % 2 == 0,
            .share = (1 - reserve / quota_left(&anytime->quota)) / (passes - (double)made),
            .variant = made / 2,
        };
        status = try_attempt(anytime, attempt);
    }
    return status;
}

/* Spends what is left on either end of the best moves, and on at most half of them at a time. */
static fifteen_status search_ends(struct anytime *anytime)
{
    struct random random = {0};
    fifteen_status status = polish(anytime, share_for_polish);
    while (status == FIFTEEN_OK && !is_proved(anytime)) {
        bool backward = random_below(&random, 2);
        double fraction = (1 + random_below(&random, 1000)) / 1000.0;
        double kept = 1 - fraction * fraction / 2;
        status =
            try_attempt(anytime, (struct attempt){backward, kept, share_for_ending, random.state});
    }
    return status;
}

fifteen_status anytime_solve(const struct grid_problem *problem,
                             const fifteen_solve_options *options, struct budget *budget,
                             fifteen_solution *solution)
{
    /* In a single row or column the blank has only one way to go. */
    if (problem->grid.width < 2 || problem->grid.height < 2)
        solution_raise_bound(solution, solution_length(solution));
    if (fifteen_solution_optimal(solution))
        return FIFTEEN_OK;
    struct anytime anytime = {.problem = problem, .quota = quota_start(options, budget, solution)};
    anytime.widest = run_widest(&anytime.quota, problem->grid);
    if (anytime.widest == 0)
        return FIFTEEN_MEMORY_LIMIT;
    /* In whole pages, so that no vector of it lies across two cache lines. */
    anytime.network = pages_allocate(sizeof *anytime.network, PAGES_SPARSE);
    if (!anytime.network)
        return FIFTEEN_NO_MEMORY;
    network_build(anytime.network, &fitted_weights);

    fifteen_status status = search_briefly(&anytime);
    if (status == FIFTEEN_OK)
        status = search_widely(&anytime);
    if (status == FIFTEEN_OK)
        status = search_ends(&anytime);
    pages_free(anytime.network, sizeof *anytime.network);
    /* A pass stops early to leave time for greedy, which may not have needed it all. */
    if (status == FIFTEEN_TIME_LIMIT && quota_poll(&anytime.quota) == FIFTEEN_OK &&
        polish_windows(problem, &anytime.quota, 1) != FIFTEEN_OK)
        return FIFTEEN_NO_MEMORY;
    return status;
}
