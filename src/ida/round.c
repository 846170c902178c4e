#include "ida/round.h"

#include "ida/forecast.h"
#include "platform/machine.h"

#include <math.h>
#include <stdatomic.h>

enum {
    /* A shorter round is over before a partner could help. */
    NODES_FOR_PARTNERS = 1 << 17,
    /* In a longer one the threads stay to the end, as a unit may yet be split, and the calling
     * thread has reports to give. */
    NODES_TO_STAY = 1 << 28,
};

static const double nap_seconds = 50e-6;

struct round {
    struct search *search;
    const struct search_run *run;
    struct partners *partners; /* NULL unless they take part. */
    struct pace pace;
    bool threads_stay;
    uint64_t node_budget;
    uint64_t unit_limit;
    _Atomic uint64_t nodes;
    atomic_bool stopped;

    struct lock lock; /* Guards the rest, the search's units, and on_solution. */
    size_t next;      /* No unit before this is waiting. */
    size_t first_shard;
    size_t taken; /* Counts the overgrown too. */
    size_t overgrown;
    struct forecast forecast;
    fifteen_status status;
    bool solved;
};

/* One thread's part in a round. */
struct hand {
    struct explorer explorer;
    struct round *round;
    bool is_caller;
};

static void stop_locked(struct round *round, fifteen_status status)
{
    if (round->status == FIFTEEN_OK)
        round->status = status;
    round->stopped = true;
}

static bool stop(struct round *round, fifteen_status status)
{
    lock_acquire(&round->lock);
    stop_locked(round, status);
    lock_release(&round->lock);
    return false;
}

/* Shards come first, as the unit that they stand for did. */
static struct unit *next_waiting(struct round *round)
{
    const struct units *units = &round->search->units;
    for (size_t i = units->count; i-- > round->first_shard;)
        if (units->list[i].state == UNIT_WAITING)
            return &units->list[i];
    for (; round->next < round->first_shard; round->next++)
        if (units->list[round->next].state == UNIT_WAITING)
            return &units->list[round->next];
    return NULL;
}

static bool take_locked(struct round *round, struct errand *errand)
{
    const struct search *search = round->search;
    struct unit *unit = round->stopped ? NULL : next_waiting(round);
    if (!unit)
        return false;
    unit->state = UNIT_TAKEN;
    round->taken++;
    *errand = (struct errand){
        .index = (size_t)(unit - search->units.list),
        .bound = search->bound,
        .node_limit = unit_can_be_split(unit, search->bound) ? round->unit_limit : UINT64_MAX,
        .likely_nodes = (uint64_t)fmin(unit->weight * forecast_growth(&round->forecast), 0x1p40),
        .length = unit->length,
    };
    for (size_t i = 0; i < unit->length; i++)
        errand->path[i] = unit->path[i];
    return true;
}

bool round_take(struct round *round, struct errand *errand)
{
    lock_acquire(&round->lock);
    bool is_taken = take_locked(round, errand);
    lock_release(&round->lock);
    return is_taken;
}

static void settle_locked(struct round *round, struct outcome outcome)
{
    struct unit *unit = &round->search->units.list[outcome.index];
    unit->state = (uint8_t)outcome.state;
    round->overgrown += outcome.state == UNIT_OVERGROWN;
    round->taken -= outcome.state != UNIT_OVERGROWN;
    if (outcome.state == UNIT_WAITING) {
        round->next = outcome.index < round->next ? outcome.index : round->next;
        return;
    }
    round->search->settled_nodes += outcome.nodes;
    if (outcome.state == UNIT_DONE) {
        unit->nodes = outcome.nodes;
        unit->nearest = outcome.nearest;
        forecast_add(&round->forecast, unit);
    }
}

void round_settle(struct round *round, struct outcome outcome)
{
    lock_acquire(&round->lock);
    /* What stopped the round may be that this unit's solution could not be kept. */
    if (round->stopped)
        outcome.state = UNIT_WAITING;
    settle_locked(round, outcome);
    lock_release(&round->lock);
}

double round_nodes_left(struct round *round)
{
    lock_acquire(&round->lock);
    double nodes = forecast_nodes_left(&round->forecast);
    lock_release(&round->lock);
    return nodes;
}

bool round_add_nodes(struct round *round, uint64_t nodes)
{
    if (atomic_fetch_add(&round->nodes, nodes) + nodes >= round->node_budget)
        return stop(round, FIFTEEN_OK);
    return !round->stopped;
}

bool round_add_solution(struct round *round, const uint8_t *steps, size_t count)
{
    struct search *search = round->search;
    fifteen_status status = FIFTEEN_OK;
    lock_acquire(&round->lock);
    if (search->all || !round->solved)
        status = search->on_solution(search->user, steps, count);
    round->solved |= status == FIFTEEN_OK;
    if (status != FIFTEEN_OK || !search->all)
        stop_locked(round, status);
    lock_release(&round->lock);
    return !round->stopped;
}

static void report(struct round *round)
{
    if (!budget_report_is_due(round->run->budget))
        return;
    const struct search *search = round->search;
    lock_acquire(&round->lock);
    struct forecast forecast = round->forecast;
    lock_release(&round->lock);
    double left = forecast_nodes_left(&forecast);
    double rate = (double)(search->all_nodes + round->nodes - round->pace.nodes) /
                  fmax(clock_seconds() - round->pace.seconds, 1e-6);
    uint64_t known_length = round->run->known_length;
    budget_report(
        round->run->budget,
        (fifteen_progress){
            .activity = FIFTEEN_ACTIVITY_SEARCHING,
            .fraction = left > 0 ? forecast.done_nodes / (forecast.done_nodes + left) : -1,
            .nodes = search->nodes + round->nodes,
            .lower_bound = search->bound,
            .best_length = known_length == UINT64_MAX ? 0 : known_length,
            .nodes_per_second = rate,
            .seconds_left = rate > 0 ? left / rate : 0,
        });
}

static bool on_nodes(struct explorer *explorer, uint64_t nodes)
{
    const struct hand *hand = (const struct hand *)explorer;
    struct round *round = hand->round;
    round_add_nodes(round, nodes);
    if (hand->is_caller && round->partners)
        round->partners->tend(round->partners, round);
    if (hand->is_caller && round->run->reports)
        report(round);
    fifteen_status status = budget_poll(round->run->budget);
    return status == FIFTEEN_OK ? !round->stopped : stop(round, status);
}

static bool on_solution(struct explorer *explorer, const uint8_t *steps, size_t count)
{
    return round_add_solution(((struct hand *)explorer)->round, steps, count);
}

/* This needs a scratch that is not in use, so it falls to a thread between two errands. */
static void shatter_overgrown(struct round *round, const struct scratch *scratch)
{
    struct search *search = round->search;
    struct splitter splitter = {search->context, round->run->kernel, scratch->pages, search->bound};
    for (size_t i = 0; round->overgrown > 0; i++) {
        if (search->units.list[i].state != UNIT_OVERGROWN)
            continue;
        if (!units_shatter(&search->units, i, &splitter))
            stop_locked(round, FIFTEEN_NO_MEMORY);
        round->overgrown--;
        round->taken--;
    }
}

/* Settles the last errand, if there was one. False when this thread has no more to do. */
static bool next_errand(struct hand *hand, const struct scratch *scratch,
                        const struct outcome *last, struct errand *errand)
{
    struct round *round = hand->round;
    for (double waited = 0;; last = NULL) {
        lock_acquire(&round->lock);
        if (last)
            settle_locked(round, *last);
        shatter_overgrown(round, scratch);
        bool is_taken = take_locked(round, errand);
        bool may_come = round->taken > 0;
        lock_release(&round->lock);
        if (is_taken || !may_come || !round->threads_stay || round->stopped)
            return is_taken;
        waited += threads_nap(nap_seconds, waited);
        on_nodes(&hand->explorer, 0);
    }
}

static void take_units(void *shared, unsigned worker)
{
    struct round *round = shared;
    const struct kernel *kernel = round->run->kernel;
    struct search *search = round->search;
    struct scratch *scratch = &round->run->scratches[worker];
    if (!scratch_reserve(scratch, kernel, search->bound)) {
        stop(round, FIFTEEN_NO_MEMORY);
        return;
    }
    struct hand hand = {explorer_for(search->context, kernel, search->all), round, worker == 0};
    hand.explorer.on_nodes = on_nodes;
    hand.explorer.on_solution = on_solution;
    on_nodes(&hand.explorer, 0);
    struct errand errand;
    struct outcome outcome;
    for (const struct outcome *last = NULL; next_errand(&hand, scratch, last, &errand);
         last = &outcome)
        if (!explorer_run(&hand.explorer, &errand, scratch, &outcome))
            stop(round, FIFTEEN_NO_MEMORY);
    explorer_free(&hand.explorer);
}

/* As many as may have a unit to take and have memory to work in; 0 if even one has none. */
static unsigned useful_threads(const struct round *round)
{
    const struct search_run *run = round->run;
    const struct search *search = round->search;
    uint64_t threads =
        run->budget->limits.memory / run->kernel->scratch_bytes(run->kernel, search->bound);
    if (threads > search->units.count && !round->threads_stay)
        threads = search->units.count;
    return threads < run->threads ? (unsigned)threads : run->threads;
}

fifteen_status round_run(struct search *search, const struct search_run *run, uint64_t node_budget,
                         struct pace pace, bool *paused)
{
    struct round round = {
        .search = search,
        .run = run,
        .pace = pace,
        .node_budget = node_budget,
        .lock = LOCK_INITIALIZER,
        .first_shard = search->units.count,
        .forecast = forecast_for(&search->units, search->growth),
    };
    double likely_nodes = forecast_nodes_left(&round.forecast);
    bool is_unknown = search->is_resumed && likely_nodes == 0;
    round.partners = likely_nodes >= NODES_FOR_PARTNERS || is_unknown ? search->partners : NULL;
    round.threads_stay = round.partners || likely_nodes >= NODES_TO_STAY || is_unknown;
    round.unit_limit =
        search->unit_limit > 0 ? search->unit_limit : units_node_limit(round.forecast.weight);
    unsigned threads = useful_threads(&round);
    if (threads == 0 && search->units.count > 0)
        return FIFTEEN_MEMORY_LIMIT;

    uint64_t settled_before = search->settled_nodes;
    search->lock = &round.lock;
    threads_run(threads, take_units, &round);
    search->lock = NULL;
    bool is_whole = round.taken == 0 && !next_waiting(&round) && round.status != FIFTEEN_NO_MEMORY;
    if (round.partners && !is_whole)
        round.partners->dismiss(round.partners);
    units_tidy(&search->units);

    search->solved |= round.solved;
    search->finished = search->solved && (!search->all || is_whole);
    *paused = !is_whole && !search->finished;
    search->all_nodes += round.nodes;
    search->nodes += *paused && round.status == FIFTEEN_OK ? search->settled_nodes - settled_before
                                                           : round.nodes;
    return search->finished ? FIFTEEN_OK : round.status;
}
