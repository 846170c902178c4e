/* Exact searches that improve the best solution in small places. Each spends at most a share of
 * what is left of the budget, offers what it finds, and fails only with FIFTEEN_NO_MEMORY. */
#include "beam/grid/anytime.h"

#include "base/context.h"
#include "base/random.h"
#include "beam/common/quota.h"
#include "beam/grid/region.h"
#include "beam/grid/solve.h"
#include "model/grid_problem.h"
#include "optimal/optimal.h"
#include "platform/pages.h"
#include "shorten/shorten.h"

#include <math.h>

enum { CORNER_CELLS = 16 };

/* Offers the first `kept` of the best moves, followed by `ending`. */
static fifteen_status offer_ending(fifteen_solution *solution, size_t kept,
                                   const fifteen_moves *ending)
{
    if (solution->metric == FIFTEEN_METRIC_STM &&
        kept + ending->length >= solution_length(solution))
        return FIFTEEN_OK;
    fifteen_moves moves = {.context = solution->context};
    moves_append(&moves, solution->sequences->steps, kept);
    moves_append(&moves, ending->steps, ending->length);
    return solution_offer(solution, &moves);
}

/* Finds the corner in which the moves end, and returns how many come before it. */
static size_t find_corner(const struct grid_problem *problem, const fifteen_moves *moves,
                          struct grid_box *corner)
{
    struct grid grid = problem->grid;
    uint32_t blank = problem->blank_home;
    *corner = box_of_cell(grid, blank);
    size_t before = moves->length;
    for (; before > 0; before--) {
        blank = grid_step(grid, blank, direction_reversed(moves->steps[before - 1]));
        struct grid_box larger = box_with_cell(*corner, grid, blank);
        if (grid_cells(box_grid(larger)) > CORNER_CELLS)
            break;
        *corner = larger;
    }
    if (grid_cells(grid) <= CORNER_CELLS)
        *corner = (struct grid_box){0, 0, grid.width, grid.height};
    return before;
}

/* Searches with one thread and no tables, so that the result repeats and costs nothing to prepare.
 */
static fifteen_status search_corner(const struct grid_problem *corner, struct quota_share allowance,
                                    fifteen_solution *found)
{
    struct problem problem;
    fifteen_status status =
        problem_of_grid(&problem, corner, found->metric)
            ? optimal_search_briefly(&problem, &allowance.budget, allowance.nodes, found)
            : FIFTEEN_NO_MEMORY;
    problem_free(&problem);
    return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_OK;
}

/* Makes the last moves a shortest way within the corner that they keep to. If that is the whole
 * board, raises the lower bound too. */
static fifteen_status solve_last_corner(const struct grid_problem *problem, struct quota *quota,
                                        double share)
{
    fifteen_solution *solution = quota->solution;
    const fifteen_moves *best = solution->sequences;
    struct grid_box box;
    size_t before = find_corner(problem, best, &box);
    struct grid_problem corner;
    if (!grid_problem_copy(problem, &corner))
        return FIFTEEN_NO_MEMORY;
    region_play(&corner, best->steps, before);
    region_crop(&corner, box);

    fifteen_solution *found = solution_create(problem->context);
    if (found)
        found->metric = solution->metric;
    fifteen_status status =
        found ? search_corner(&corner, quota_part(quota, share), found) : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK) {
        quota_charge(quota, found->nodes);
        if (grid_cells(corner.grid) == grid_cells(problem->grid))
            solution_raise_bound(solution, found->lower_bound);
        if (found->count > 0)
            status = offer_ending(solution, before, found->sequences);
    }
    fifteen_solution_free(found);
    grid_problem_free(&corner);
    return status;
}

static fifteen_status shorten_windows(const struct grid_problem *problem, fifteen_moves *moves,
                                      struct quota *quota, double share)
{
    struct quota_share allowance = quota_part(quota, share);
    struct shortening shortening = {
        .budget = &allowance.budget,
        .max_nodes = allowance.nodes,
        .threads = problem->context->threads,
    };
    fifteen_status status = shorten_moves(problem, moves, &shortening);
    quota_charge(quota, shortening.nodes);
    return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_OK;
}

/* Replaces windows of moves by shorter ones. */
static fifteen_status replace_windows(const struct grid_problem *problem, struct quota *quota,
                                      double share)
{
    fifteen_moves *best = quota->solution->sequences;
    /* In place: the moves keep their effect, whatever happens. */
    if (!quota_counts_pushes(quota))
        return shorten_windows(problem, best, quota, share);

    /* Fewer steps may be more pushes. */
    fifteen_moves moves = {.context = problem->context};
    moves_append(&moves, best->steps, best->length);
    if (!moves.failed && shorten_windows(problem, &moves, quota, share) != FIFTEEN_OK)
        moves.failed = true;
    return solution_offer(quota->solution, &moves);
}

/* Pilots are cheap passes that give good answers early, in case the user does not wait. The last
 * has this share of the budget, and each one before it a part of the next one's, down to a least
 * width. */
static const double share_for_warmup = 0.04;
static const double warmup_step = 12;
static const double narrowest_warmup = 6;
/* Two passes, one each way, do as well as one twice as wide from about this width on. Past that,
 * their number and their width grow alike. */
static const double ample_width = 5000;

/* Shares of the budget, each of what is left at the time. */
static const double share_to_prove = 0.5;
static const double share_for_passes = 0.93;
static const double share_for_local_search = 0.4;
static const double share_for_ending = 0.5;
/* An attempt that ends at once must still use up some effort. */
enum { PASS_NODES = 1000 };

struct grid_anytime {
    const struct grid_problem *problem;
    struct quota quota;
    struct network *network;
    size_t widest;
};

/* A part of the best solution to search for again. */
struct beam_pass {
    bool backward; /* From the goal to the start. */
    double kept;   /* The share of the moves, at the beginning of the search, that stay. */
    double share;  /* Of the budget. */
    uint64_t variant;
};

static bool is_proved(const struct grid_anytime *anytime)
{
    return fifteen_solution_optimal(anytime->quota.solution);
}

/* Turns the best moves to face the way that the attempt goes, or back again. They must be the right
 * way round at any report of progress, which may save them in a checkpoint. */
static void turn_moves(fifteen_solution *solution, struct beam_pass pass)
{
    if (pass.backward)
        fifteen_moves_invert(solution->sequences);
}

/* Searches for a shorter ending of the best moves, once turned. The position is the one that they
 * then solve, and is used up. */
static fifteen_status search_ending(struct grid_anytime *anytime, struct grid_problem *problem,
                                    struct beam_pass pass)
{
    fifteen_solution *solution = anytime->quota.solution;
    const fifteen_moves *best = solution->sequences;
    size_t kept = (size_t)(pass.kept * (double)best->length);
    turn_moves(solution, pass);
    region_play(problem, best->steps, kept);
    turn_moves(solution, pass);
    region_crop(problem, box_widened(region_unsolved(problem), problem->grid, 2));
    struct grid_beam_request request = {
        .quota = &anytime->quota,
        .network = anytime->network,
        .reserve = quota_left(&anytime->quota) * (1 - pass.share),
        .widest = anytime->widest,
        /* Fewer pushes may take any number of steps. */
        .longest = quota_counts_pushes(&anytime->quota) ? UINT32_MAX : best->length - kept - 1,
        .variant = pass.variant,
    };
    fifteen_moves ending = {.context = problem->context};
    fifteen_status status = grid_beam_solve(problem, request, &ending);
    turn_moves(solution, pass);
    if (status != FIFTEEN_NO_MEMORY && offer_ending(solution, kept, &ending) != FIFTEEN_OK)
        status = FIFTEEN_NO_MEMORY;
    turn_moves(solution, pass);
    moves_clear(&ending);
    return status;
}

static fifteen_status run_pass(struct grid_anytime *anytime, struct beam_pass pass)
{
    fifteen_solution *solution = anytime->quota.solution;
    fifteen_status status = quota_poll(&anytime->quota);
    if (status != FIFTEEN_OK || is_proved(anytime))
        return status;
    quota_charge_overhead(&anytime->quota, PASS_NODES + solution->sequences->length / 64);
    struct grid_problem problem;
    if (!(pass.backward ? region_inverse : grid_problem_copy)(anytime->problem, &problem))
        return FIFTEEN_NO_MEMORY;
    status = search_ending(anytime, &problem, pass);
    grid_problem_free(&problem);
    return status;
}

static fifteen_status search_locally(struct grid_anytime *anytime, double share)
{
    fifteen_status status = quota_poll(&anytime->quota);
    if (status == FIFTEEN_OK && !is_proved(anytime))
        status = solve_last_corner(anytime->problem, &anytime->quota, share / 2);
    if (status == FIFTEEN_OK && !is_proved(anytime))
        status = replace_windows(anytime->problem, &anytime->quota, share / 2);
    return status;
}

static double affordable_width(const struct grid_anytime *anytime)
{
    const struct quota *quota = &anytime->quota;
    const struct grid_problem *problem = anytime->problem;
    return grid_beam_affordable_width(quota, problem->grid, grid_problem_manhattan(problem),
                                      quota_left(quota));
}

static fifteen_status warm_up(struct grid_anytime *anytime)
{
    double width = affordable_width(anytime);
    unsigned warmups = 0;
    double share = share_for_warmup * warmup_step;
    for (; width * share / warmup_step >= narrowest_warmup; warmups++)
        share /= warmup_step;
    fifteen_status status = FIFTEEN_OK;
    for (; warmups > 0 && status == FIFTEEN_OK; warmups--) {
        status = run_pass(anytime, (struct beam_pass){.share = share});
        share *= warmup_step;
    }
    if (status == FIFTEEN_OK && grid_cells(anytime->problem->grid) <= CORNER_CELLS)
        status = search_locally(anytime, share_to_prove);
    return status;
}

/* The passes over the whole board, which get most of the budget. The first goes backward: a search
 * ends more easily with the blank at some inner cell than in a corner, where goals mostly have it.
 */
static fifteen_status search_widely(struct grid_anytime *anytime)
{
    double width = affordable_width(anytime);
    double useful = floor(sqrt(2 * fmax(width, 0) / ample_width));
    double passes = fmax(fmax(useful, ceil(width / (double)anytime->widest)), 1);
    double reserve = quota_left(&anytime->quota) * (1 - share_for_passes);
    fifteen_status status = FIFTEEN_OK;
    for (uint64_t made = 0; (double)made < passes; made++) {
        if (status != FIFTEEN_OK || is_proved(anytime))
            break;
        struct beam_pass pass = {
            .backward = made % 2 == 0,
            .share = (1 - reserve / quota_left(&anytime->quota)) / (passes - (double)made),
            .variant = made / 2,
        };
        status = run_pass(anytime, pass);
    }
    return status;
}

/* Spends what is left on either end of the best moves, and on at most half of them at a time. */
static fifteen_status search_ends(struct grid_anytime *anytime)
{
    struct random random = {0};
    fifteen_status status = search_locally(anytime, share_for_local_search);
    while (status == FIFTEEN_OK && !is_proved(anytime)) {
        bool backward = random_below(&random, 2);
        double fraction = (1 + random_below(&random, 1000)) / 1000.0;
        double kept = 1 - fraction * fraction / 2;
        status =
            run_pass(anytime, (struct beam_pass){backward, kept, share_for_ending, random.state});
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
    struct grid_anytime anytime = {.problem = problem,
                                   .quota = quota_start(options, budget, solution)};
    anytime.widest = grid_beam_widest(&anytime.quota, problem->grid);
    if (anytime.widest == 0)
        return FIFTEEN_MEMORY_LIMIT;
    /* In whole pages, so that no vector of it lies across two cache lines. */
    anytime.network = pages_allocate(sizeof *anytime.network, PAGES_SPARSE);
    if (!anytime.network)
        return FIFTEEN_NO_MEMORY;
    network_build(anytime.network, &fitted_weights);

    fifteen_status status = warm_up(&anytime);
    if (status == FIFTEEN_OK)
        status = search_widely(&anytime);
    if (status == FIFTEEN_OK)
        status = search_ends(&anytime);
    pages_free(anytime.network, sizeof *anytime.network);
    /* A pass stops early to leave time for greedy, which may not have needed it all. */
    if (status == FIFTEEN_TIME_LIMIT && quota_poll(&anytime.quota) == FIFTEEN_OK &&
        replace_windows(problem, &anytime.quota, 1) != FIFTEEN_OK)
        return FIFTEEN_NO_MEMORY;
    return status;
}
