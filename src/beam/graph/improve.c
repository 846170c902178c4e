/* First whole solutions are sought, by beams twice as wide in each round. Each thread varies the
 * style that did best in the round before, so narrow beams, which are cheap, tune the wide ones.
 * Then the best solution is cut into stretches, again and again, and each is solved afresh. */
#include "beam/graph/improve.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/random.h"
#include "beam/graph/attempt.h"
#include "platform/threads.h"
#include "shorten/cycles.h"

#include <math.h>
#include <stdatomic.h>

enum {
    FIRST_WIDTH = 16,
    FAIR_WIDTH = 1024, /* Threads are left idle rather than have less memory than this needs. */
    REPEATABLE_LANES = 4,
    MOST_FAILURES = 3, /* Rounds in a row in which no beam that wide comes near the best. */
    FEWEST_STRETCHES = 32,
    SHORTEST_STRETCH = 24,
    ROUNDS_TO_SPARE = 10,
    BYTES_FOR_A_SLIDE = 64, /* In an attempt: its lists, and the cutting of their detours. */
};

static const double share_for_wholes = 0.6;
static const struct style boldest = {{
    [TRAIT_CONVEXITY] = 0.6,
    [TRAIT_CHOICE] = 1.5,
    [TRAIT_STEEPNESS] = 12,
    [TRAIT_GATHERING] = 0.5,
    [TRAIT_PULL] = 6,
}};

struct improver {
    struct improve_request request;
    struct random random;
    struct tuning *tuning;
    unsigned lanes;  /* Attempts that run at once, */
    uint64_t memory; /* with this much each, */
    uint32_t widest; /* which allows this width. */
    double started;
    uint64_t nodes;
    struct attempt *attempts; /* Of this round. */
    size_t capacity;
    size_t count;
    atomic_size_t next;
};

/* The larger the board, the more it pays to work through it in order. */
static struct style first_style(uint32_t cells)
{
    double size = fmin(cells / 160.0, 1);
    return (struct style){{
        [TRAIT_CONVEXITY] = 0.15,
        [TRAIT_CHOICE] = 0.35,
        [TRAIT_STEEPNESS] = 0.5 + 3.5 * size,
        [TRAIT_GATHERING] = 0.08,
        [TRAIT_PULL] = 2 * size,
    }};
}

static bool is_shortest(const struct improver *improver)
{
    return improver->request.best->length <= improver->request.solution->lower_bound;
}

/* In the budget, or in the time at the speed so far. */
static double nodes_left(const struct improver *improver)
{
    const struct improve_request *request = &improver->request;
    double in_budget = (double)request->node_budget - (double)improver->nodes;
    double elapsed = budget_elapsed(request->budget) - improver->started;
    return fmin(in_budget,
                budget_remaining(request->budget) * (double)(improver->nodes + 1) / elapsed);
}

static struct attempt *add_attempt(struct improver *improver, size_t first, size_t end,
                                   uint32_t width)
{
    struct attempt *attempt = &improver->attempts[improver->count++];
    *attempt = (struct attempt){
        .first = first,
        .end = end,
        .is_backwards = random_below(&improver->random, 2),
        .seconds_to_construct = 2 * improver->request.seconds_to_construct,
        .plan = {.width = width < improver->widest ? width : improver->widest,
                 .seed = random_next(&improver->random),
                 .memory = improver->memory,
                 .length_to_beat = end - first,
                 .budget = improver->request.budget},
    };
    for (enum trait trait = 0; trait < TRAITS; trait++) {
        double change = 1 + random_below(&improver->random, 64) * 0.01;
        double value = improver->tuning->style.traits[trait];
        value = random_below(&improver->random, 2) ? value * change : value / change;
        attempt->plan.style.traits[trait] = fmin(value, boldest.traits[trait]);
    }
    return attempt;
}

static void take_attempts(void *shared, unsigned worker)
{
    struct improver *improver = shared;
    const struct improve_request *request = &improver->request;
    fifteen_progress progress = solution_progress(request->solution);
    progress.best_length = request->best->length;
    for (size_t index; (index = improver->next++) < improver->count;) {
        struct attempt *attempt = &improver->attempts[index];
        attempt->plan.progress = worker == 0 ? &progress : NULL;
        attempt->plan.node_budget = (request->node_budget - improver->nodes) / improver->count;
        attempt->status = budget_poll(request->budget);
        if (attempt->status == FIFTEEN_OK)
            attempt_run(attempt, &request->space->problem, request->best);
    }
}

static void run_attempts(struct improver *improver)
{
    unsigned threads = improver->request.space->problem.context->threads;
    improver->next = 0;
    threads_run(threads < improver->lanes ? threads : improver->lanes, take_attempts, improver);
}

static bool is_gain(const struct attempt *attempt)
{
    return attempt->has_arrived && attempt->moves.length < attempt->end - attempt->first;
}

/* Puts in the gains of attempts whose stretches are in order and apart. False if memory ran out. */
static bool splice(struct improver *improver, const struct attempt *attempts, size_t count)
{
    fifteen_moves *best = improver->request.best;
    fifteen_moves spliced = {.context = best->context};
    size_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        const struct attempt *attempt = &attempts[i];
        if (!is_gain(attempt))
            continue;
        moves_append_slides(&spliced, best, copied, attempt->first);
        moves_append_slides(&spliced, &attempt->moves, 0, attempt->moves.length);
        copied = attempt->end;
    }
    if (copied == 0)
        return true;
    moves_append_slides(&spliced, best, copied, best->length);
    moves_clear(best);
    *best = spliced;
    remove_graph_cycles(&improver->request.space->problem, best);
    return !best->failed;
}

/* Splices in some of the round's attempts, and forgets them all. Returns the gravest status. */
static fifteen_status end_round(struct improver *improver, const struct attempt *chosen,
                                size_t count)
{
    fifteen_status status = splice(improver, chosen, count) ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
    while (improver->count > 0) {
        struct attempt *attempt = &improver->attempts[--improver->count];
        improver->nodes += attempt->nodes;
        improver->request.solution->nodes += attempt->nodes;
        status = attempt->status > status ? attempt->status : status;
        moves_clear(&attempt->moves);
    }
    return status;
}

/* Sets `is_near` if a beam did nearly as well as the best so far. */
static fifteen_status run_whole_round(struct improver *improver, uint32_t width, bool *is_near)
{
    const struct improve_request *request = &improver->request;
    size_t length = request->best->length;
    for (unsigned lane = 0; lane < improver->lanes; lane++) {
        struct attempt *attempt = add_attempt(improver, 0, length, width);
        attempt->plan.length_to_beat += length / 4;
    }
    run_attempts(improver);
    const struct attempt *winner = NULL;
    for (const struct attempt *attempt = improver->attempts;
         attempt < improver->attempts + improver->count; attempt++)
        if (attempt->has_arrived && (!winner || attempt->moves.length < winner->moves.length))
            winner = attempt;
    *is_near = winner && winner->moves.length < length + length / 4;
    if (*is_near)
        improver->tuning->style = winner->plan.style;
    return end_round(improver, winner, winner ? 1 : 0);
}

static fifteen_status seek_wholes(struct improver *improver)
{
    uint32_t *width = &improver->tuning->width;
    fifteen_status status = FIFTEEN_OK;
    for (unsigned failures = 0; status == FIFTEEN_OK && !is_shortest(improver);) {
        uint64_t before = improver->nodes;
        bool is_near;
        status = run_whole_round(improver, *width, &is_near);
        failures = is_near || *width < FAIR_WIDTH ? 0 : failures + 1;
        double spent = (double)improver->nodes;
        double next = 2 * (double)(improver->nodes - before);
        if (failures == MOST_FAILURES ||
            spent + next > share_for_wholes * (spent + nodes_left(improver)))
            break;
        *width = 2 * *width < improver->widest ? 2 * *width : improver->widest;
    }
    return status;
}

/* From the shortest to half of the whole, and as likely to be in one octave as in another. */
static size_t draw_stretch(struct improver *improver)
{
    size_t size = improver->request.best->length / 2;
    uint32_t octaves = 0;
    while (size >> octaves >= SHORTEST_STRETCH)
        octaves++;
    if (octaves == 0)
        return improver->request.best->length;
    size >>= random_below(&improver->random, octaves);
    return size + random_below(&improver->random, (uint32_t)size);
}

static fifteen_status run_stretch_round(struct improver *improver, uint32_t width)
{
    size_t length = improver->request.best->length;
    size_t size = draw_stretch(improver);
    size_t reach = size * (improver->capacity - 1);
    size_t first = length > reach ? random_below(&improver->random, (uint32_t)(length - reach)) : 0;
    size_t end = first + 1 + random_below(&improver->random, (uint32_t)size);
    for (; first < length && improver->count < improver->capacity; first = end, end += size)
        add_attempt(improver, first, end < length ? end : length, width);
    run_attempts(improver);
    return end_round(improver, improver->attempts, improver->count);
}

/* The beams widen when they gain little, while there is time for a good many rounds more. */
static fifteen_status seek_stretches(struct improver *improver, uint32_t width)
{
    fifteen_status status = FIFTEEN_OK;
    const fifteen_moves *best = improver->request.best;
    while (status == FIFTEEN_OK && !is_shortest(improver) &&
           improver->nodes < improver->request.node_budget) {
        uint64_t before = improver->nodes;
        size_t length = best->length;
        status = run_stretch_round(improver, width);
        double rounds_left = nodes_left(improver) / (double)(improver->nodes - before + 1);
        if (rounds_left > ROUNDS_TO_SPARE && length - best->length <= length / 256 &&
            width < improver->widest)
            width += width / 2;
    }
    return status;
}

/* False if even one narrow beam would not fit. */
static bool share_memory(struct improver *improver)
{
    const struct improve_request *request = &improver->request;
    const struct state_space *space = request->space;
    uint64_t memory = request->budget->limits.memory / 10 * 8;
    improver->lanes = request->is_repeatable ? REPEATABLE_LANES : space->problem.context->threads;
    /* Besides its beam, an attempt has its slides, its distances and its prices. */
    uint64_t besides = BYTES_FOR_A_SLIDE * (uint64_t)request->best->length +
                       (sizeof(uint16_t) + sizeof(uint32_t)) * space->cells * space->cells;
    for (;; improver->lanes--) {
        uint64_t each = memory / improver->lanes;
        improver->memory = each > besides ? each - besides : 0;
        improver->widest = descent_widest(space, improver->memory);
        if (improver->widest >= FAIR_WIDTH || improver->lanes == 1)
            return improver->widest > 0;
    }
}

fifteen_status improve_slides(const struct improve_request *request)
{
    const fifteen_context *context = request->space->problem.context;
    struct improver improver = {
        .request = *request,
        .random = {request->solution->nodes},
        .tuning = request->tuning,
        .started = budget_elapsed(request->budget),
    };
    if (!share_memory(&improver))
        return FIFTEEN_MEMORY_LIMIT;
    improver.capacity = improver.lanes > FEWEST_STRETCHES ? improver.lanes : FEWEST_STRETCHES;
    improver.attempts = memory_allocate(context, improver.capacity, sizeof *improver.attempts);
    if (!improver.attempts)
        return FIFTEEN_NO_MEMORY;
    if (request->tuning->width == 0)
        *request->tuning = (struct tuning){first_style(request->space->cells), FIRST_WIDTH};
    fifteen_status status = seek_wholes(&improver);
    if (status == FIFTEEN_OK)
        status = seek_stretches(&improver, FIRST_WIDTH + request->tuning->width / 16);
    memory_free(context, improver.attempts);
    return status == FIFTEEN_TIME_LIMIT ? FIFTEEN_OK : status;
}
