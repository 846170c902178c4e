/* One try at replacing a stretch of a solution, or all of it, by something shorter. */
#include "beam/graph/improve.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/random.h"
#include "beam/graph/search.h"
#include "construct/graph/construct.h"
#include "platform/threads.h"
#include "shorten/cycles.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

struct segment_search {
    size_t first; /* The stretch. */
    size_t end;
    bool is_backwards; /* Search from its last board to its first. */
    /* What the beam leaves undone is constructed, if this long remains. */
    double seconds_to_construct;
    struct graph_beam_options options;
    /* What came of it. */
    fifteen_status status; /* Bare. */
    uint64_t nodes;
    bool has_arrived; /* The slides lead from the first board to the last. */
    fifteen_moves moves;
};

/* Constructing a slide takes about as long as this. */
enum { NODES_IN_A_SLIDE = 8 };

static void play_from(const uint32_t *tiles, size_t bytes, const struct slide *list, size_t first,
                      size_t end, uint32_t *result)
{
    memcpy(result, tiles, bytes);
    for (size_t i = first; i < end; i++)
        slide_play(list[i], result);
}

static fifteen_status run_beam(struct segment_search *search, const struct graph_problem *segment)
{
    struct state_space space;
    struct graph_beam_options options = search->options;
    options.space = &space;
    fifteen_status status = state_space_create(&space, segment)
                                ? graph_beam_run(&options, &search->moves, &search->nodes)
                                : FIFTEEN_NO_MEMORY;
    /* Count the preparation too, so that a budget of nodes always runs out. */
    search->nodes += (uint64_t)segment->graph->cells * segment->graph->cells;
    state_space_free(&space);
    return status;
}

static fifteen_status construct_rest(const struct graph_problem *segment, const uint32_t *reached,
                                     const struct budget *budget, fifteen_moves *moves)
{
    struct graph_problem problem = *segment;
    problem.tiles = reached;
    fifteen_moves rest = {.context = problem.context};
    fifteen_status status = graph_construct(&problem, budget, &rest);
    moves_append_slides(moves, &rest, 0, rest.length);
    moves_clear(&rest);
    return status;
}

static fifteen_status solve_segment(struct segment_search *search,
                                    const struct graph_problem *segment)
{
    fifteen_status status = run_beam(search, segment);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_moves *moves = &search->moves;
    uint32_t reached[MAX_SEARCH_CELLS];
    size_t bytes = segment->graph->cells * sizeof *reached;
    play_from(segment->tiles, bytes, moves->slides, 0, moves->length, reached);
    if (memcmp(reached, segment->goal, bytes) != 0) {
        if (budget_remaining(search->options.budget) < search->seconds_to_construct)
            return FIFTEEN_OK;
        status = construct_rest(segment, reached, search->options.budget, moves);
        search->nodes += NODES_IN_A_SLIDE * moves->length;
    }
    if (status == FIFTEEN_UNSUPPORTED)
        return FIFTEEN_OK;
    if (status == FIFTEEN_OK)
        remove_graph_cycles(segment, moves);
    search->has_arrived = status == FIFTEEN_OK && !moves->failed;
    return moves->failed ? FIFTEEN_NO_MEMORY : status;
}

/* Needs no `plan.atlas`. Safe on any thread. The caller clears the slides. */
static void run_search(struct segment_search *search, const struct graph_problem *problem,
                       const fifteen_moves *solution)
{
    uint32_t first[MAX_SEARCH_CELLS];
    uint32_t last[MAX_SEARCH_CELLS];
    size_t bytes = problem->graph->cells * sizeof *first;
    play_from(problem->tiles, bytes, solution->slides, 0, search->first, first);
    play_from(first, bytes, solution->slides, search->first, search->end, last);
    struct graph_problem segment = *problem;
    segment.tiles = search->is_backwards ? last : first;
    segment.goal = search->is_backwards ? first : last;

    search->moves = (fifteen_moves){.context = problem->context};
    search->status = solve_segment(search, &segment);
    if (search->has_arrived && search->is_backwards)
        slide_list_invert(search->moves.slides, search->moves.length);
}

/* First whole solutions are sought, by beams twice as wide in each round. Each thread varies the
 * style that did best in the round before, so narrow beams, which are cheap, tune the wide ones.
 * Then the best solution is cut into stretches, again and again, and each is solved afresh. */

enum {
    FIRST_WIDTH = 16,
    FAIR_WIDTH = 1024, /* Threads are left idle rather than have less memory than this needs. */
    REPEATABLE_WORKERS = 4,
    MOST_FAILURES = 3, /* Rounds in a row in which no beam that wide comes near the best. */
    FEWEST_SEGMENTS = 32,
    SHORTEST_SEGMENT = 24,
    ROUNDS_TO_SPARE = 10,
    BYTES_FOR_A_SLIDE = 64, /* In an attempt: its lists, and the cutting of their detours. */
};

static const double share_for_restarts = 0.6;
static const struct cost_params largest_params = {{
    [PARAM_CONVEXITY] = 0.6,
    [PARAM_CHOICE] = 1.5,
    [PARAM_STEEPNESS] = 12,
    [PARAM_GATHERING] = 0.5,
    [PARAM_PULL] = 6,
}};

struct graph_anytime {
    struct improve_request request;
    struct random random;
    struct tuning *tuning;
    unsigned workers; /* Attempts that run at once, */
    uint64_t memory;  /* with this much each, */
    uint32_t widest;  /* which allows this width. */
    double started;
    uint64_t nodes;
    struct segment_search *searches; /* Of this round. */
    size_t capacity;
    size_t count;
    atomic_size_t next;
};

/* The larger the board, the more it pays to work through it in order. */
static struct cost_params first_params(uint32_t cells)
{
    double size = fmin(cells / 160.0, 1);
    return (struct cost_params){{
        [PARAM_CONVEXITY] = 0.15,
        [PARAM_CHOICE] = 0.35,
        [PARAM_STEEPNESS] = 0.5 + 3.5 * size,
        [PARAM_GATHERING] = 0.08,
        [PARAM_PULL] = 2 * size,
    }};
}

static bool is_shortest(const struct graph_anytime *anytime)
{
    return anytime->request.best->length <= anytime->request.solution->lower_bound;
}

/* In the budget, or in the time at the speed so far. */
static double nodes_left(const struct graph_anytime *anytime)
{
    const struct improve_request *request = &anytime->request;
    double in_budget = (double)request->node_budget - (double)anytime->nodes;
    double elapsed = budget_elapsed(request->budget) - anytime->started;
    return fmin(in_budget,
                budget_remaining(request->budget) * (double)(anytime->nodes + 1) / elapsed);
}

static struct segment_search *add_search(struct graph_anytime *anytime, size_t first, size_t end,
                                         uint32_t width)
{
    struct segment_search *search = &anytime->searches[anytime->count++];
    *search = (struct segment_search){
        .first = first,
        .end = end,
        .is_backwards = random_below(&anytime->random, 2),
        .seconds_to_construct = 2 * anytime->request.seconds_to_construct,
        .options = {.width = width < anytime->widest ? width : anytime->widest,
                    .seed = random_next(&anytime->random),
                    .memory = anytime->memory,
                    .length_to_beat = end - first,
                    .budget = anytime->request.budget},
    };
    for (enum cost_param param = 0; param < PARAMS; param++) {
        double change = 1 + random_below(&anytime->random, 64) * 0.01;
        double value = anytime->tuning->params.values[param];
        value = random_below(&anytime->random, 2) ? value * change : value / change;
        search->options.params.values[param] = fmin(value, largest_params.values[param]);
    }
    return search;
}

static void take_searches(void *shared, unsigned worker)
{
    struct graph_anytime *anytime = shared;
    const struct improve_request *request = &anytime->request;
    fifteen_progress progress = solution_progress(request->solution);
    progress.best_length = request->best->length;
    for (size_t index; (index = anytime->next++) < anytime->count;) {
        struct segment_search *search = &anytime->searches[index];
        search->options.progress = worker == 0 ? &progress : NULL;
        search->options.node_budget = (request->node_budget - anytime->nodes) / anytime->count;
        search->status = budget_poll(request->budget);
        if (search->status == FIFTEEN_OK)
            run_search(search, &request->space->problem, request->best);
    }
}

static void run_searches(struct graph_anytime *anytime)
{
    unsigned threads = anytime->request.space->problem.context->threads;
    anytime->next = 0;
    threads_run(threads < anytime->workers ? threads : anytime->workers, take_searches, anytime);
}

static bool is_gain(const struct segment_search *search)
{
    return search->has_arrived && search->moves.length < search->end - search->first;
}

/* Puts in the gains of attempts whose stretches are in order and apart. False if memory ran out. */
static bool splice(struct graph_anytime *anytime, const struct segment_search *searches,
                   size_t count)
{
    fifteen_moves *best = anytime->request.best;
    fifteen_moves spliced = {.context = best->context};
    size_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        const struct segment_search *search = &searches[i];
        if (!is_gain(search))
            continue;
        moves_append_slides(&spliced, best, copied, search->first);
        moves_append_slides(&spliced, &search->moves, 0, search->moves.length);
        copied = search->end;
    }
    if (copied == 0)
        return true;
    moves_append_slides(&spliced, best, copied, best->length);
    moves_clear(best);
    *best = spliced;
    remove_graph_cycles(&anytime->request.space->problem, best);
    return !best->failed;
}

/* Splices in some of the round's attempts, and forgets them all. Returns the gravest status. */
static fifteen_status end_round(struct graph_anytime *anytime, const struct segment_search *chosen,
                                size_t count)
{
    fifteen_status status = splice(anytime, chosen, count) ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    while (anytime->count > 0) {
        struct segment_search *search = &anytime->searches[--anytime->count];
        anytime->nodes += search->nodes;
        anytime->request.solution->nodes += search->nodes;
        status = search->status > status ? search->status : status;
        moves_clear(&search->moves);
    }
    return status;
}

/* Sets `is_near` if a beam did nearly as well as the best so far. */
static fifteen_status run_restart_round(struct graph_anytime *anytime, uint32_t width,
                                        bool *is_near)
{
    const struct improve_request *request = &anytime->request;
    size_t length = request->best->length;
    for (unsigned worker = 0; worker < anytime->workers; worker++) {
        struct segment_search *search = add_search(anytime, 0, length, width);
        search->options.length_to_beat += length / 4;
    }
    run_searches(anytime);
    const struct segment_search *winner = NULL;
    for (const struct segment_search *search = anytime->searches;
         search < anytime->searches + anytime->count; search++)
        if (search->has_arrived && (!winner || search->moves.length < winner->moves.length))
            winner = search;
    *is_near = winner && winner->moves.length < length + length / 4;
    if (*is_near)
        anytime->tuning->params = winner->options.params;
    return end_round(anytime, winner, winner ? 1 : 0);
}

static fifteen_status search_restarts(struct graph_anytime *anytime)
{
    uint32_t *width = &anytime->tuning->width;
    fifteen_status status = FIFTEEN_OK;
    for (unsigned failures = 0; status == FIFTEEN_OK && !is_shortest(anytime);) {
        uint64_t before = anytime->nodes;
        bool is_near;
        status = run_restart_round(anytime, *width, &is_near);
        failures = is_near || *width < FAIR_WIDTH ? 0 : failures + 1;
        double spent = (double)anytime->nodes;
        double next = 2 * (double)(anytime->nodes - before);
        if (failures == MOST_FAILURES ||
            spent + next > share_for_restarts * (spent + nodes_left(anytime)))
            break;
        *width = 2 * *width < anytime->widest ? 2 * *width : anytime->widest;
    }
    return status;
}

/* From the shortest to half of the whole, and as likely to be in one octave as in another. */
static size_t draw_segment_length(struct graph_anytime *anytime)
{
    size_t size = anytime->request.best->length / 2;
    uint32_t octaves = 0;
    while (size >> octaves >= SHORTEST_SEGMENT)
        octaves++;
    if (octaves == 0)
        return anytime->request.best->length;
    size >>= random_below(&anytime->random, octaves);
    return size + random_below(&anytime->random, (uint32_t)size);
}

static fifteen_status run_segment_round(struct graph_anytime *anytime, uint32_t width)
{
    size_t length = anytime->request.best->length;
    size_t size = draw_segment_length(anytime);
    size_t reach = size * (anytime->capacity - 1);
    size_t first = length > reach ? random_below(&anytime->random, (uint32_t)(length - reach)) : 0;
    size_t end = first + 1 + random_below(&anytime->random, (uint32_t)size);
    for (; first < length && anytime->count < anytime->capacity; first = end, end += size)
        add_search(anytime, first, end < length ? end : length, width);
    run_searches(anytime);
    return end_round(anytime, anytime->searches, anytime->count);
}

/* The beams widen when they gain little, while there is time for a good many rounds more. */
static fifteen_status search_segments(struct graph_anytime *anytime, uint32_t width)
{
    fifteen_status status = FIFTEEN_OK;
    const fifteen_moves *best = anytime->request.best;
    while (status == FIFTEEN_OK && !is_shortest(anytime) &&
           anytime->nodes < anytime->request.node_budget) {
        uint64_t before = anytime->nodes;
        size_t length = best->length;
        status = run_segment_round(anytime, width);
        double rounds_left = nodes_left(anytime) / (double)(anytime->nodes - before + 1);
        if (rounds_left > ROUNDS_TO_SPARE && length - best->length <= length / 256 &&
            width < anytime->widest)
            width += width / 2;
    }
    return status;
}

/* False if even one narrow beam would not fit. */
static bool share_memory(struct graph_anytime *anytime)
{
    const struct improve_request *request = &anytime->request;
    const struct state_space *space = request->space;
    uint64_t memory = request->budget->limits.memory / 10 * 8;
    anytime->workers =
        request->is_repeatable ? REPEATABLE_WORKERS : space->problem.context->threads;
    /* Besides its beam, an attempt has its slides, its distances and its prices. */
    uint64_t besides = BYTES_FOR_A_SLIDE * (uint64_t)request->best->length +
                       (sizeof(uint16_t) + sizeof(uint32_t)) * space->cells * space->cells;
    for (;; anytime->workers--) {
        uint64_t each = memory / anytime->workers;
        anytime->memory = each > besides ? each - besides : 0;
        anytime->widest = graph_beam_widest(space, anytime->memory);
        if (anytime->widest >= FAIR_WIDTH || anytime->workers == 1)
            return anytime->widest > 0;
    }
}

fifteen_status improve_slides(const struct improve_request *request)
{
    const fifteen_context *context = request->space->problem.context;
    struct graph_anytime anytime = {
        .request = *request,
        .random = {request->solution->nodes},
        .tuning = request->tuning,
        .started = budget_elapsed(request->budget),
    };
    if (!share_memory(&anytime))
        return FIFTEEN_MEMORY_LIMIT;
    anytime.capacity = anytime.workers > FEWEST_SEGMENTS ? anytime.workers : FEWEST_SEGMENTS;
    anytime.searches = memory_allocate(context, anytime.capacity, sizeof *anytime.searches);
    if (!anytime.searches)
        return FIFTEEN_NO_MEMORY;
    if (request->tuning->width == 0)
        *request->tuning = (struct tuning){first_params(request->space->cells), FIRST_WIDTH};
    fifteen_status status = search_restarts(&anytime);
    if (status == FIFTEEN_OK)
        status = search_segments(&anytime, FIRST_WIDTH + request->tuning->width / 16);
    memory_free(context, anytime.searches);
    return status == FIFTEEN_TIME_LIMIT ? FIFTEEN_OK : status;
}
