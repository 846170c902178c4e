/* The anytime search on grids. Most of its quota goes to passes, each of which solves the board, or
 * an end of the incumbent, afresh by beam search. The rest goes to local search: exact searches of
 * the last corner and of short windows of moves. The schedule is at the end of the file. */
#include "beam/grid/anytime.h"

#include "base/context.h"
#include "base/random.h"
#include "beam/grid/region.h"
#include "beam/grid/solve.h"
#include "optimal/optimal.h"
#include "platform/machine.h"
#include "shorten/shorten.h"

#include <math.h>

enum {
    CORNER_CELLS = 16, /* The largest corner that is solved optimally. */
    PASS_NODES =
        1000, /* Charged for each pass, so that even one that ends at once uses up some quota. */
    /* The memory that shorten_moves() needs for each move, and in all. */
    WINDOW_BYTES_PER_MOVE = 24,
    MOST_WINDOW_BYTES = 1 << 20,
};

/* Each warm-up pass is this many times as wide as the one before, and the first at least so wide.
 */
static const double warmup_step = 12;
static const double narrowest_warmup = 6;
/* From about this width on, two passes, one each way, do as well as one twice as wide. Past it, the
 * number of passes and their width grow at the same rate. */
static const double ample_width = 5000;

struct grid_anytime {
    const struct grid_problem *problem;
    struct quota *quota;
    struct network *network;
    size_t widest;
};

/* Offers the solution the first `kept` moves of its incumbent, followed by `ending`. */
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

/* Finds the largest box of up to CORNER_CELLS within which the last moves stay, and returns how
 * many moves come before those. */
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

/* Uses one thread and no tables, so that the result repeats and costs nothing to prepare. */
static fifteen_status search_corner(const struct grid_problem *corner, struct quota_share part,
                                    fifteen_solution *found)
{
    struct problem problem;
    fifteen_status status = problem_of_grid(&problem, corner, found->metric)
                                ? optimal_search_briefly(&problem, &part.budget, part.nodes, found)
                                : FIFTEEN_NO_MEMORY;
    problem_free(&problem);
    return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_OK;
}

/* Replaces the incumbent's last moves by a shortest solution of the corner within which they stay.
 * If that is the whole board, raises the lower bound too. */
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
    struct quota_share part = quota_part(quota, share);
    struct shortening shortening = {
        .budget = &part.budget,
        .max_nodes = part.nodes,
        .threads = problem->context->threads,
    };
    fifteen_status status = shorten_moves(problem, moves, &shortening);
    quota_charge(quota, shortening.nodes);
    return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_OK;
}

/* Replaces windows of the incumbent by shorter ones. */
static fifteen_status replace_windows(const struct grid_anytime *anytime, double share)
{
    const struct grid_problem *problem = anytime->problem;
    struct quota *quota = anytime->quota;
    fifteen_moves *best = quota->solution->sequences;
    /* No beam is running, so the memory of its layers is free. */
    uint64_t memory = grid_beam_layer_bytes(anytime->widest);
    if (memory < MOST_WINDOW_BYTES && memory / WINDOW_BYTES_PER_MOVE < best->length)
        return FIFTEEN_OK;
    /* This is safe in place, as the moves keep their effect whatever happens. */
    if (!quota_is_multi_tile(quota))
        return shorten_windows(problem, best, quota, share);

    /* Fewer single moves may be more multi-tile moves, so a copy is shortened and offered. */
    fifteen_moves moves = {.context = problem->context};
    moves_append(&moves, best->steps, best->length);
    if (!moves.failed && shorten_windows(problem, &moves, quota, share) != FIFTEEN_OK)
        moves.failed = true;
    return solution_offer(quota->solution, &moves);
}

/* One beam search for a shorter ending of the incumbent, or for a whole new solution. */
struct beam_pass {
    bool backward; /* From the goal to the start. */
    double kept;  /* The share of the incumbent that is kept, at the end where the search starts. */
    double share; /* Of what is left of the quota. */
    uint64_t variant;
};

static bool is_proved(const struct grid_anytime *anytime)
{
    return fifteen_solution_optimal(anytime->quota->solution);
}

/* Inverts the incumbent for a backward pass, or restores it. It must be restored before any report
 * of progress, which may save it in a checkpoint. */
static void invert_if_backward(fifteen_solution *solution, struct beam_pass pass)
{
    if (pass.backward)
        fifteen_moves_invert(solution->sequences);
}

/* `problem` is the inverse problem for a backward pass, and is changed. */
static fifteen_status search_ending(struct grid_anytime *anytime, struct grid_problem *problem,
                                    struct beam_pass pass)
{
    fifteen_solution *solution = anytime->quota->solution;
    const fifteen_moves *best = solution->sequences;
    size_t kept = (size_t)(pass.kept * (double)best->length);
    invert_if_backward(solution, pass);
    region_play(problem, best->steps, kept);
    invert_if_backward(solution, pass);
    region_crop(problem, box_widened(region_unsolved(problem), problem->grid, 2));
    struct grid_beam_request request = {
        .quota = anytime->quota,
        .network = anytime->network,
        .reserve = quota_left(anytime->quota) * (1 - pass.share),
        .widest = anytime->widest,
        /* Fewer multi-tile moves may take any number of single moves. */
        .longest = quota_is_multi_tile(anytime->quota) ? UINT32_MAX : best->length - kept - 1,
        .variant = pass.variant,
    };
    fifteen_moves ending = {.context = problem->context};
    fifteen_status status = grid_beam_solve(problem, request, &ending);
    invert_if_backward(solution, pass);
    if (status != FIFTEEN_NO_MEMORY && offer_ending(solution, kept, &ending) != FIFTEEN_OK)
        status = FIFTEEN_NO_MEMORY;
    invert_if_backward(solution, pass);
    moves_clear(&ending);
    return status;
}

static fifteen_status run_pass(struct grid_anytime *anytime, struct beam_pass pass)
{
    fifteen_solution *solution = anytime->quota->solution;
    fifteen_status status = quota_poll(anytime->quota);
    if (status != FIFTEEN_OK || is_proved(anytime))
        return status;
    quota_charge_overhead(anytime->quota, PASS_NODES + solution->sequences->length / 64);
    struct grid_problem problem;
    if (!(pass.backward ? region_inverse : grid_problem_copy)(anytime->problem, &problem))
        return FIFTEEN_NO_MEMORY;
    status = search_ending(anytime, &problem, pass);
    grid_problem_free(&problem);
    return status;
}

static fifteen_status search_locally(void *search, double share)
{
    struct grid_anytime *anytime = search;
    fifteen_status status = quota_poll(anytime->quota);
    if (status == FIFTEEN_OK && !is_proved(anytime))
        status = solve_last_corner(anytime->problem, anytime->quota, share / 2);
    if (status == FIFTEEN_OK && !is_proved(anytime))
        status = replace_windows(anytime, share / 2);
    return status;
}

static double affordable_width(const struct grid_anytime *anytime)
{
    const struct quota *quota = anytime->quota;
    const struct grid_problem *problem = anytime->problem;
    return grid_beam_affordable_width(quota, problem->grid, grid_problem_manhattan(problem),
                                      quota_left(quota));
}

/* Cheap passes that give good answers early, in case the user does not wait. The share is that of
 * the last and widest. */
static fifteen_status warm_up(void *search, double share)
{
    struct grid_anytime *anytime = search;
    double width = affordable_width(anytime);
    unsigned warmups = 0;
    share *= warmup_step;
    for (; width * share / warmup_step >= narrowest_warmup; warmups++)
        share /= warmup_step;
    fifteen_status status = FIFTEEN_OK;
    for (; warmups > 0 && status == FIFTEEN_OK; warmups--) {
        status = run_pass(anytime, (struct beam_pass){.share = share});
        share *= warmup_step;
    }
    return status;
}

/* A board that is no larger than a corner may be proved before any wide pass. */
static fifteen_status prove_if_small(void *search, double share)
{
    const struct grid_anytime *anytime = search;
    return grid_cells(anytime->problem->grid) <= CORNER_CELLS ? search_locally(search, share)
                                                              : FIFTEEN_OK;
}

/* The wide passes over the whole board. The first goes backward, because a search ends more easily
 * with the blank on an inner cell than in a corner, where most goals have it. */
static fifteen_status search_widely(void *search, double share)
{
    struct grid_anytime *anytime = search;
    double width = affordable_width(anytime);
    double useful = floor(sqrt(2 * fmax(width, 0) / ample_width));
    double passes = fmax(fmax(useful, ceil(width / (double)anytime->widest)), 1);
    double reserve = quota_left(anytime->quota) * (1 - share);
    fifteen_status status = FIFTEEN_OK;
    for (uint64_t made = 0; (double)made < passes; made++) {
        if (status != FIFTEEN_OK || is_proved(anytime))
            break;
        struct beam_pass pass = {
            .backward = made % 2 == 0,
            .share = (1 - reserve / quota_left(anytime->quota)) / (passes - (double)made),
            .variant = made / 2,
        };
        status = run_pass(anytime, pass);
    }
    return status;
}

/* Spends all that is left on either end of the incumbent, and on at most half of it at a time. The
 * share is that of each pass. */
static fifteen_status search_ends(void *search, double share)
{
    struct grid_anytime *anytime = search;
    struct random random = {0};
    fifteen_status status = FIFTEEN_OK;
    while (status == FIFTEEN_OK && !is_proved(anytime)) {
        bool backward = random_below(&random, 2);
        double fraction = (1 + random_below(&random, 1000)) / 1000.0;
        double kept = 1 - fraction * fraction / 2;
        status = run_pass(anytime, (struct beam_pass){backward, kept, share, random.state});
    }
    return status;
}

static const struct anytime_phase schedule[] = {
    {warm_up, 0.04},       {prove_if_small, 0.5}, {search_widely, 0.93},
    {search_locally, 0.4}, {search_ends, 0.5},    {NULL, 0},
};

fifteen_status grid_anytime_run(const struct grid_problem *problem, struct quota *quota)
{
    fifteen_solution *solution = quota->solution;
    /* In a single row or column the blank has only one way to go. */
    if (problem->grid.width < 2 || problem->grid.height < 2)
        solution_raise_bound(solution, solution_length(solution));
    if (fifteen_solution_optimal(solution))
        return FIFTEEN_OK;
    struct grid_anytime anytime = {
        .problem = problem, .quota = quota, .widest = grid_beam_widest(quota, problem->grid)};
    if (anytime.widest == 0)
        return FIFTEEN_MEMORY_LIMIT;
    /* Page-aligned, so that none of its vectors lies across two cache lines. */
    anytime.network = pages_allocate(sizeof *anytime.network, PAGES_SPARSE);
    if (!anytime.network)
        return FIFTEEN_NO_MEMORY;
    network_build(anytime.network, &fitted_weights);

    fifteen_status status = quota_run_schedule(quota, schedule, &anytime);
    pages_free(anytime.network, sizeof *anytime.network);
    /* A pass stops early to leave time for the construction, which may not have needed it all. */
    if (status == FIFTEEN_TIME_LIMIT && quota_poll(quota) == FIFTEEN_OK &&
        replace_windows(&anytime, 1) != FIFTEEN_OK)
        return FIFTEEN_NO_MEMORY;
    return status;
}
