#include "beam/grid/solve.h"

#include "base/context.h"
#include "beam/grid/lookahead.h"
#include "beam/grid/region.h"
#include "construct/grid/construct.h"

#include <math.h>

enum { NARROWEST = 4, WIDEST = MAX_LAYER_WIDTH, WIDTH_PER_WORKER = 24, MOST_FOR_THREADS = 1 << 15 };
/* The width is chosen anew after about this many nodes. */
enum { STEERING_PERIOD = 4096 };
/* Upper bounds, for each spot, on a walker and on all else that grows with the board. */
enum { CURSOR_BYTES = 5, BOARD_BYTES = 80 };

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
static const double lookahead_distance = 3;
enum { LOOKAHEAD_FAILURES = 4 };

/* In the metric mtm the beam goes a push at a time, which takes more steps. On a thinner board than
 * this it does better by steps, with a cost for each turn, as a rush has. All were set by trial. */
enum { THINNEST_FOR_PUSHES = 4, BEAM_TURN_COST = 2200, LOOKAHEAD_TURN_COST = 8000 };
enum { LONGEST_TO_STEER = 12 };
static const double steps_by_pushes = 2;

struct width_control {
    struct grid_beam beam;
    const struct grid_beam_request *request;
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

double grid_beam_affordable_width(const struct quota *quota, struct grid grid, uint64_t distance,
                                  double amount)
{
    return amount / quota->price / moves_to_come(grid, (double)distance, usual_rate(quota, grid));
}

static double amount_to_spend(const struct grid_beam_request *request)
{
    return quota_left(request->quota) - request->reserve;
}

/* An eighth of the memory is for walkers, so that the width does not depend on the threads. */
static uint64_t memory_for_cursors(const struct quota *quota)
{
    return quota->budget->limits.memory / 8;
}

size_t grid_beam_widest(const struct quota *quota, struct grid grid)
{
    uint64_t memory = quota->budget->limits.memory - 2 * memory_for_cursors(quota);
    uint64_t fixed = padded_cell_count(grid) * BOARD_BYTES + 4 * quota->solution->sequences->length;
    uint64_t width = memory > fixed ? (memory - fixed) / layer_node_bytes() : 0;
    if (width < NARROWEST)
        return 0;
    return width < WIDEST ? (size_t)width : WIDEST;
}

static size_t clamp_width(double width, size_t widest)
{
    return (size_t)fmin(fmax(width, NARROWEST), (double)widest);
}

static size_t choose_width(const struct width_control *run)
{
    const struct grid_beam *beam = &run->beam;
    const struct quota *quota = run->request->quota;
    double distance = grid_beam_best(beam)->distance;
    double depth = (double)grid_beam_depth(beam);
    struct grid grid = beam->costs.grid;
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
static void advance(struct width_control *run, struct pool *pool)
{
    struct grid_beam *beam = &run->beam;
    struct quota *quota = run->request->quota;
    double before = quota_left(quota);
    uint64_t generated = beam->layer.generated;
    bool is_full = 2 * beam->layer.count > run->width;
    size_t units = 0;
    while (units < STEERING_PERIOD && run->state == BEAM_RUNNING) {
        run->state = grid_beam_advance(beam, pool, run->width);
        units += run->width * grid_beam_best(beam)->run;
    }
    quota_charge(quota, beam->layer.generated - generated);
    if (is_full) {
        double price = (before - quota_left(quota)) / (double)units;
        quota->price += price_response * (price - quota->price);
    }
}

/* Ends a search while there is still time to keep its moves and have greedy finish them. */
static fifteen_status poll_in_time(struct quota *quota, uint64_t moves, uint32_t distance)
{
    fifteen_status status = quota_poll(quota);
    double needed = (double)moves * keeping_seconds + distance * greedy_seconds;
    return status == FIFTEEN_OK && budget_remaining(quota->budget) < needed ? FIFTEEN_TIME_LIMIT
                                                                            : status;
}

static void steer_beam(struct pool *pool, void *shared)
{
    struct width_control *run = shared;
    while (run->state == BEAM_RUNNING) {
        run->status =
            poll_in_time(run->request->quota, grid_beam_depth(&run->beam), run->beam.record);
        if (run->status != FIFTEEN_OK)
            return;
        run->width = choose_width(run);
        advance(run, pool);
    }
}

static unsigned choose_workers(const struct quota *quota, struct grid grid, double width)
{
    uint64_t fitting = memory_for_cursors(quota) / (padded_cell_count(grid) * CURSOR_BYTES);
    double useful = fmin(width / WIDTH_PER_WORKER, (double)fitting);
    return (unsigned)fmax(fmin(useful, quota->budget->context->threads), 1);
}

/* Appends moves that lead towards the goal, and says why there are no more. With any status but
 * FIFTEEN_OK the search was cut short, early enough for greedy to finish by the deadline. */
static fifteen_status run_beam(const struct grid_problem *problem,
                               const struct grid_beam_request *request, fifteen_moves *moves,
                               enum beam_state *state)
{
    struct quota *quota = request->quota;
    uint64_t distance = grid_problem_manhattan(problem);
    double width =
        grid_beam_affordable_width(quota, problem->grid, distance, amount_to_spend(request));
    width = (double)clamp_width(width, request->widest);
    unsigned workers = choose_workers(quota, problem->grid, width);
    /* A price in seconds may not have been measured with so many threads. */
    double for_threads = quota->in_nodes ? 0 : fmin(width * (workers - 1), MOST_FOR_THREADS);
    bool by_pushes = goes_by_pushes(quota, problem->grid);
    struct grid_beam_options options = {
        .weights = &fitted_weights,
        .network = request->network,
        .capacity = clamp_width(width * headroom + for_threads, request->widest),
        .workers = workers,
        .longest = request->longest,
        .by_pushes = by_pushes,
        .turn_cost = by_pushes ? 0 : turn_cost(quota, problem->grid),
        .variant = request->variant,
    };
    struct width_control run = {
        .request = request, .distance = (double)distance, .amount = amount_to_spend(request)};
    if (grid_beam_create(&run.beam, problem, &options)) {
        pool_run(options.workers, steer_beam, &run);
        grid_beam_append_moves(&run.beam, moves);
        if (run.state == BEAM_STALLED && !moves->failed)
            moves->length -= grid_beam_depth(&run.beam) - run.beam.progress_depth;
    } else {
        moves->failed = true;
    }
    grid_beam_free(&run.beam);
    *state = run.state;
    return moves->failed ? FIFTEEN_NO_MEMORY : run.status;
}

static bool needs_lookahead(const struct grid_beam_request *request, struct grid grid,
                            uint64_t distance)
{
    return (double)distance > lookahead_distance * grid_cells(grid) &&
           grid_beam_affordable_width(request->quota, grid, distance, amount_to_spend(request)) <
               fair_width;
}

static fifteen_status lookahead_along(struct greedy_lookahead *lookahead,
                                      const struct grid_beam_request *request, fifteen_moves *moves)
{
    struct grid grid = lookahead->costs.grid;
    uint32_t cells = grid_cells(grid);
    unsigned failures = 0;
    while (failures < LOOKAHEAD_FAILURES && needs_lookahead(request, grid, lookahead->distance)) {
        fifteen_status status = poll_in_time(request->quota, moves->length, lookahead->distance);
        if (status != FIFTEEN_OK || moves->failed)
            return status;
        uint32_t before = lookahead->distance;
        greedy_lookahead_advance(lookahead, moves);
        quota_charge(request->quota, (uint64_t)cells * BRANCHES);
        failures = lookahead->distance + cells / 4 > before ? failures + 1 : 0;
    }
    return FIFTEEN_OK;
}

/* Plays and appends a rush, for as long as the budget would not pay for a fair beam from there.
 * Stops short as run_beam() does. */
static fifteen_status run_lookahead(struct grid_problem *problem,
                                    const struct grid_beam_request *request, fifteen_moves *moves)
{
    uint64_t distance = grid_problem_manhattan(problem);
    fifteen_status status = poll_in_time(request->quota, 0, (uint32_t)distance);
    if (status != FIFTEEN_OK || !needs_lookahead(request, problem->grid, distance))
        return status;
    struct greedy_lookahead lookahead;
    if (greedy_lookahead_create(&lookahead, problem)) {
        lookahead.turn_cost = quota_counts_pushes(request->quota) ? LOOKAHEAD_TURN_COST : 0;
        status = lookahead_along(&lookahead, request, moves);
        greedy_lookahead_store(&lookahead, problem);
    } else {
        moves->failed = true;
    }
    greedy_lookahead_free(&lookahead);
    return moves->failed ? FIFTEEN_NO_MEMORY : status;
}

/* Cuts off the solved sides, but leaves the blank room to turn. */
static void crop_to_unsolved(struct grid_problem *problem)
{
    struct grid_box box = region_unsolved(problem);
    struct grid_box wider = box_widened(box, problem->grid, 1);
    if (box_grid(box).width < 2) {
        box.left = wider.left;
        box.right = box.left + 2;
    }
    if (box_grid(box).height < 2) {
        box.top = wider.top;
        box.bottom = box.top + 2;
    }
    region_crop(problem, box);
}

/* How many of a solution's moves it takes before the blank has left some side of the board for
 * good. That side is then solved. */
static size_t moves_to_finish_a_side(const struct grid_problem *problem, const fifteen_moves *moves)
{
    struct grid grid = problem->grid;
    uint32_t blank = problem->blank_home;
    struct grid_box visited = box_of_cell(grid, blank);
    for (size_t count = moves->length; count > 0; count--) {
        blank = grid_step(grid, blank, direction_reversed(moves->steps[count - 1]));
        visited = box_with_cell(visited, grid, blank);
        if (grid_cells(box_grid(visited)) == grid_cells(grid))
            return count;
    }
    return 0;
}

/* Plays and appends greedy's moves until the board can be cropped, or is solved. */
static fifteen_status finish_a_side(struct grid_problem *problem, fifteen_moves *moves)
{
    fifteen_moves greedy = {.context = problem->context};
    fifteen_status status = greedy_solve(problem, &greedy);
    if (status == FIFTEEN_OK) {
        size_t count = moves_to_finish_a_side(problem, &greedy);
        uint32_t cells = grid_cells(problem->grid);
        region_play(problem, greedy.steps, count);
        crop_to_unsolved(problem);
        if (grid_cells(problem->grid) == cells) {
            region_play(problem, greedy.steps + count, greedy.length - count);
            count = greedy.length;
        }
        moves_append(moves, greedy.steps, count);
    }
    moves_clear(&greedy);
    return status;
}

/* Searches until the position is solved or there is no point in going on. Each time that the beam
 * gets stuck the board loses a side, so this ends. */
static fifteen_status search(struct grid_problem *problem, struct grid_beam_request request,
                             fifteen_moves *moves)
{
    uint64_t longest = request.longest;
    size_t start = moves->length;
    fifteen_status status = run_lookahead(problem, &request, moves);
    while (status == FIFTEEN_OK) {
        uint64_t distance = grid_problem_manhattan(problem);
        size_t first = moves->length;
        if (distance == 0 || first - start + distance > longest)
            return FIFTEEN_OK;
        request.longest = longest - (first - start);
        enum beam_state state;
        status = run_beam(problem, &request, moves, &state);
        if (status == FIFTEEN_NO_MEMORY)
            return status;
        if (moves->length > first)
            region_play(problem, moves->steps + first, moves->length - first);
        if (status != FIFTEEN_OK || state == BEAM_SOLVED)
            return status;
        crop_to_unsolved(problem);
        status = finish_a_side(problem, moves);
    }
    return status;
}

fifteen_status grid_beam_solve(const struct grid_problem *problem, struct grid_beam_request request,
                               fifteen_moves *moves)
{
    struct grid_problem rest;
    if (!grid_problem_copy(problem, &rest))
        return FIFTEEN_NO_MEMORY;
    fifteen_status status = search(&rest, request, moves);
    if (status != FIFTEEN_NO_MEMORY && (greedy_solve(&rest, moves) != FIFTEEN_OK || moves->failed))
        status = FIFTEEN_NO_MEMORY;
    grid_problem_free(&rest);
    return status;
}
