#include "beam/grid/run.h"

#include "base/context.h"
#include "beam/grid/rush.h"

#include <math.h>

enum { NARROWEST = 4, WIDEST = MAX_LAYER_WIDTH, WIDTH_PER_WORKER = 24, MOST_FOR_THREADS = 1 << 15 };
/* The width is chosen anew after about this many nodes. */
enum { STEERING_PERIOD = 4096 };
/* Upper bounds, for each spot, on a walker and on all else that grows with the board. */
enum { WALKER_BYTES = 5, BOARD_BYTES = 80 };

/* How much of the price is the latest measurement. */
static const double price_response = 0.1;
/* Room for the price to fall, and for more width where the search needs it. */
static const double headroom = 3;
/* A search that outlasts its amount may still plan on this share of it, as narrow beams get stuck.
 */
static const double overdraft = 0.1;
/* What greedy takes for each unit of Manhattan distance, with a margin. */
static const double greedy_seconds = 4e-8;
/* And what each move takes to be copied and replayed. */
static const double keeping_seconds = 6e-9;

/* A rush goes on until the rest can be searched at this width, */
static const double fair_width = 10;
/* or tiles lie this near home on average, or it has made little headway in a few rounds. */
static const double rush_distance = 3;
enum { RUSH_FAILURES = 4 };

/* In the metric mtm the beam goes a push at a time, which takes more steps. On a thinner board than
 * this it does better by steps, with a cost for each turn, as a rush has. All were set by trial. */
enum { THINNEST_FOR_PUSHES = 4, BEAM_TURN_COST = 2200, RUSH_TURN_COST = 8000 };
enum { LONGEST_TO_STEER = 12 };
static const double steps_by_pushes = 2;

struct run {
    struct beam beam;
    const struct run_request *request;
    double distance; /* At the start. */
    double amount;   /* To spend, at the start. */
    size_t width;
    enum beam_state state;
    fifteen_status status;
};

static bool goes_by_pushes(const struct quota *quota, struct grid grid)
{
    return quota_counts_pushes(quota) && grid.width >= THINNEST_FOR_PUSHES &&
           grid.height >= THINNEST_FOR_PUSHES;
}

/* A long strip two cells wide is hard enough to finish without one. */
static int32_t turn_cost(const struct quota *quota, struct grid grid)
{
    bool is_strip =
        (grid.width == 2 || grid.height == 2) && grid_cells(grid) > 2 * LONGEST_TO_STEER;
    return quota_counts_pushes(quota) && !is_strip ? BEAM_TURN_COST : 0;
}

/* Moves for each unit of distance: about 1.3 on a square board, and more on a thin one. */
static double usual_rate(const struct quota *quota, struct grid grid)
{
    double narrow = fmin(grid.width, grid.height);
    return (1.3 + 6 / (narrow * narrow * narrow)) *
           (goes_by_pushes(quota, grid) ? steps_by_pushes : 1);
}

/* The last of the distance costs more moves than the rate says, above all in a sweep. */
static double moves_to_come(struct grid grid, double distance, double rate)
{
    double extra = fmin(fmax(grid.width, grid.height) / 12, 4);
    return rate * distance + extra * fmin(distance, grid_cells(grid)) + 16;
}

double run_affordable_width(const struct quota *quota, struct grid grid, uint64_t distance,
                            double amount)
{
    return amount / quota->price / moves_to_come(grid, (double)distance, usual_rate(quota, grid));
}

static double amount_to_spend(const struct run_request *request)
{
    return quota_left(request->quota) - request->reserve;
}

/* An eighth of the memory is for walkers, so that the width does not depend on the threads. */
static uint64_t memory_for_walkers(const struct quota *quota)
{
    return quota->budget->limits.memory / 8;
}

size_t run_widest(const struct quota *quota, struct grid grid)
{
    uint64_t memory = quota->budget->limits.memory - 2 * memory_for_walkers(quota);
    uint64_t fixed = terrain_spots(grid) * BOARD_BYTES + 4 * quota->solution->sequences->length;
    uint64_t width = memory > fixed ? (memory - fixed) / layer_node_bytes() : 0;
    if (width < NARROWEST)
        return 0;
    return width < WIDEST ? (size_t)width : WIDEST;
}

static size_t clamp_width(double width, size_t widest)
{
    return (size_t)fmin(fmax(width, NARROWEST), (double)widest);
}

static size_t choose_width(const struct run *run)
{
    const struct beam *beam = &run->beam;
    const struct quota *quota = run->request->quota;
    double distance = beam_leader(beam)->distance;
    double depth = (double)beam_depth(beam);
    struct grid grid = beam->terrain.grid;
    /* What the search has needed so far corrects the usual rate. */
    double covered = fmax(run->distance - distance, 0);
    double prior = run->distance / 4;
    double rate = fmax(usual_rate(quota, grid),
                       (depth + usual_rate(quota, grid) * prior) / (covered + prior));
    double moves =
        fmin(moves_to_come(grid, distance, rate), (double)beam->options.longest - depth + 1);
    double amount =
        fmax(amount_to_spend(run->request), fmin(quota_left(quota), run->amount) * overdraft);
    return clamp_width(amount / quota->price / moves, beam->options.capacity);
}

/* Goes on at one width for a while, and measures the price. */
static void advance(struct run *run, struct pool *pool)
{
    struct beam *beam = &run->beam;
    struct quota *quota = run->request->quota;
    double before = quota_left(quota);
    uint64_t generated = beam->layer.generated;
    bool is_full = 2 * beam->layer.count > run->width;
    size_t units = 0;
    while (units < STEERING_PERIOD && run->state == BEAM_RUNNING) {
        run->state = beam_advance(beam, pool, run->width);
        units += run->width * beam_leader(beam)->run;
    }
    quota_charge(quota, beam->layer.generated - generated);
    if (is_full) {
        double price = (before - quota_left(quota)) / (double)units;
        quota->price += price_response * (price - quota->price);
    }
}

/* Ends a search while there is still time to keep its moves and have greedy finish them. */
static fifteen_status poll(struct quota *quota, uint64_t moves, uint32_t distance)
{
    fifteen_status status = quota_poll(quota);
    double needed = (double)moves * keeping_seconds + distance * greedy_seconds;
    return status == FIFTEEN_OK && budget_remaining(quota->budget) < needed ? FIFTEEN_TIME_LIMIT
                                                                            : status;
}

static void lead(struct pool *pool, void *shared)
{
    struct run *run = shared;
    while (run->state == BEAM_RUNNING) {
        run->status = poll(run->request->quota, beam_depth(&run->beam), run->beam.record);
        if (run->status != FIFTEEN_OK)
            return;
        run->width = choose_width(run);
        advance(run, pool);
    }
}

static unsigned choose_workers(const struct quota *quota, struct grid grid, double width)
{
    uint64_t fitting = memory_for_walkers(quota) / (terrain_spots(grid) * WALKER_BYTES);
    double useful = fmin(width / WIDTH_PER_WORKER, (double)fitting);
    return (unsigned)fmax(fmin(useful, quota->budget->context->threads), 1);
}

fifteen_status run_beam(const struct grid_problem *problem, const struct run_request *request,
                        fifteen_moves *moves, enum beam_state *state)
{
    struct quota *quota = request->quota;
    uint64_t distance = grid_problem_manhattan(problem);
    double width = run_affordable_width(quota, problem->grid, distance, amount_to_spend(request));
    width = (double)clamp_width(width, request->widest);
    unsigned workers = choose_workers(quota, problem->grid, width);
    /* A price in seconds may not have been measured with so many threads. */
    double for_threads = quota->in_nodes ? 0 : fmin(width * (workers - 1), MOST_FOR_THREADS);
    bool by_pushes = goes_by_pushes(quota, problem->grid);
    struct beam_options options = {
        .weights = &fitted_weights,
        .network = request->network,
        .capacity = clamp_width(width * headroom + for_threads, request->widest),
        .workers = workers,
        .longest = request->longest,
        .by_pushes = by_pushes,
        .turn_cost = by_pushes ? 0 : turn_cost(quota, problem->grid),
        .variant = request->variant,
    };
    struct run run = {
        .request = request, .distance = (double)distance, .amount = amount_to_spend(request)};
    if (beam_create(&run.beam, problem, &options)) {
        pool_run(options.workers, lead, &run);
        beam_append_moves(&run.beam, moves);
        if (run.state == BEAM_STALLED && !moves->failed)
            moves->length -= beam_depth(&run.beam) - run.beam.progress_depth;
    } else {
        moves->failed = true;
    }
    beam_free(&run.beam);
    *state = run.state;
    return moves->failed ? FIFTEEN_NO_MEMORY : run.status;
}

static bool must_rush(const struct run_request *request, struct grid grid, uint64_t distance)
{
    return (double)distance > rush_distance * grid_cells(grid) &&
           run_affordable_width(request->quota, grid, distance, amount_to_spend(request)) <
               fair_width;
}

static fifteen_status rush_along(struct rush *rush, const struct run_request *request,
                                 fifteen_moves *moves)
{
    struct grid grid = rush->terrain.grid;
    uint32_t cells = grid_cells(grid);
    unsigned failures = 0;
    while (failures < RUSH_FAILURES && must_rush(request, grid, rush->distance)) {
        fifteen_status status = poll(request->quota, moves->length, rush->distance);
        if (status != FIFTEEN_OK || moves->failed)
            return status;
        uint32_t before = rush->distance;
        rush_advance(rush, moves);
        quota_charge(request->quota, (uint64_t)cells * BRANCHES);
        failures = rush->distance + cells / 4 > before ? failures + 1 : 0;
    }
    return FIFTEEN_OK;
}

fifteen_status run_rush(struct grid_problem *problem, const struct run_request *request,
                        fifteen_moves *moves)
{
    uint64_t distance = grid_problem_manhattan(problem);
    fifteen_status status = poll(request->quota, 0, (uint32_t)distance);
    if (status != FIFTEEN_OK || !must_rush(request, problem->grid, distance))
        return status;
    struct rush rush;
    if (rush_create(&rush, problem)) {
        rush.turn_cost = quota_counts_pushes(request->quota) ? RUSH_TURN_COST : 0;
        status = rush_along(&rush, request, moves);
        rush_store(&rush, problem);
    } else {
        moves->failed = true;
    }
    rush_free(&rush);
    return moves->failed ? FIFTEEN_NO_MEMORY : status;
}
