#include "solve/beam/run.h"

#include "base/context.h"

#include <math.h>

enum { NARROWEST = 4, WIDEST = 1 << 21, WIDTH_PER_WORKER = 24 };
/* The width is chosen anew after about this many nodes. */
enum { STEERING_PERIOD = 4096 };
/* Upper bounds, for each spot, on a walker and on the rest of a beam. */
enum { WALKER_BYTES = 5, BOARD_BYTES = 56 };

/* How much of the price is the latest measurement. */
static const double price_response = 0.1;
/* Room for the price to fall, and for more width where the search needs it. */
static const double headroom = 2.5;
/* What greedy takes for each unit of Manhattan distance, with a margin. */
static const double greedy_seconds = 4e-8;

struct run {
    struct beam beam;
    const struct run_request *request;
    double distance; /* At the start. */
    size_t width;
    enum beam_state state;
    fifteen_status status;
};

/* Moves for each unit of distance are about 1.3 on a square board, but more at the end, and on a
 * thin board. What a search has `made` so far, for the distance `covered`, corrects that. */
static double moves_to_come(struct grid grid, double distance, double made, double covered)
{
    double narrow = fmin(grid.width, grid.height);
    double usual = 1.3 + 6 / (narrow * narrow * narrow);
    double prior = (distance + covered) / 4;
    double rate = fmax(usual, (made + usual * prior) / (covered + prior));
    return rate * distance + fmin(distance / 2, grid_cells(grid) * fmin(narrow / 16, 3)) + 16;
}

double run_affordable_width(const struct budget *budget, const struct position *position,
                            double amount)
{
    double distance = (double)position_manhattan(position);
    return amount / budget->price / moves_to_come(position->grid, distance, 0, 0);
}

/* An eighth of the memory is for walkers, so that the width does not depend on the threads. */
static uint64_t memory_for_walkers(const struct budget *budget)
{
    return budget->watch->limits.memory / 8;
}

size_t run_widest(const struct budget *budget, struct grid grid)
{
    uint64_t memory = budget->watch->limits.memory - 2 * memory_for_walkers(budget);
    uint64_t fixed = terrain_spots(grid) * BOARD_BYTES + 4 * solution_length(budget->solution);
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
    const struct budget *budget = run->request->budget;
    double distance = beam_leader(beam)->distance;
    double depth = (double)beam_depth(beam);
    double moves =
        moves_to_come(beam->terrain.grid, distance, depth, fmax(run->distance - distance, 0));
    moves = fmin(moves, (double)beam->options.longest - depth + 1);
    double amount = budget_left(budget) - run->request->reserve;
    return clamp_width(amount / budget->price / moves, beam->options.capacity);
}

/* Goes on at one width for a while, and measures the price. */
static void advance(struct run *run, struct crew *crew)
{
    struct beam *beam = &run->beam;
    struct budget *budget = run->request->budget;
    double before = budget_left(budget);
    uint64_t generated = beam->layer.generated;
    bool is_full = 2 * beam->layer.count > run->width;
    size_t units = 0;
    for (; units < STEERING_PERIOD && run->state == BEAM_RUNNING; units += run->width)
        run->state = beam_advance(beam, crew, run->width);
    budget_charge(budget, beam->layer.generated - generated);
    if (is_full) {
        double price = (before - budget_left(budget)) / (double)units;
        budget->price += price_response * (price - budget->price);
    }
}

static fifteen_status poll(const struct run *run)
{
    struct budget *budget = run->request->budget;
    fifteen_status status = budget_poll(budget);
    if (status == FIFTEEN_OK && watch_remaining(budget->watch) < run->beam.record * greedy_seconds)
        return FIFTEEN_TIME_LIMIT;
    return status;
}

static void lead(struct crew *crew, void *shared)
{
    struct run *run = shared;
    while (run->state == BEAM_RUNNING && (run->status = poll(run)) == FIFTEEN_OK) {
        run->width = choose_width(run);
        advance(run, crew);
    }
}

static unsigned choose_workers(const struct budget *budget, struct grid grid, double width)
{
    uint64_t fitting = memory_for_walkers(budget) / (terrain_spots(grid) * WALKER_BYTES);
    double useful = fmin(width / WIDTH_PER_WORKER, (double)fitting);
    return (unsigned)fmax(fmin(useful, budget->watch->context->threads), 1);
}

fifteen_status run_beam(const struct position *position, const struct run_request *request,
                        fifteen_moves *moves, enum beam_state *state)
{
    struct budget *budget = request->budget;
    double width = run_affordable_width(budget, position, budget_left(budget) - request->reserve);
    width = (double)clamp_width(width, request->widest);
    /* The first guess at a price in seconds is for one thread. */
    double speedup =
        budget->in_nodes || width > STEERING_PERIOD ? 1 : budget->watch->context->threads;
    struct beam_options options = {
        .weights = &fitted_weights,
        .network = request->network,
        .capacity = clamp_width(width * headroom * speedup, request->widest),
        .workers = choose_workers(budget, position->grid, width),
        .longest = request->longest,
    };
    struct run run = {.request = request, .distance = (double)position_manhattan(position)};
    if (beam_create(&run.beam, position, &options)) {
        crew_run(options.workers, lead, &run);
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
