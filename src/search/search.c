#include "search/search.h"

#include "platform/pages.h"
#include "platform/threads.h"
#include "puzzle/moves.h"

#include <stdatomic.h>
#include <string.h>

/* The threads' work on one bound. */
struct round {
    struct search *search;
    const struct search_run *run;
    uint64_t node_budget;
    atomic_size_t next_unit;
    _Atomic uint64_t nodes;
    _Atomic uint64_t nodes_of_done_units;
    atomic_bool stopped;
    struct lock lock; /* Guards the rest, and on_solution. */
    fifteen_status status;
    bool solved;
};

/* One thread's part in a round. */
struct explorer {
    struct exploration exploration;
    struct round *round;
    bool reports;
    uint64_t nodes_told;
    /* Beginnings of solutions, end to end: the ones to explore now, and those found beneath them.
     */
    fifteen_moves leads;
    fifteen_moves next_leads;
    size_t next_length;
};

void scratch_free(struct scratch *scratch)
{
    pages_free(scratch->pages, scratch->bytes);
    *scratch = (struct scratch){0};
}

static bool scratch_reserve(struct scratch *scratch, size_t bytes)
{
    if (bytes > scratch->bytes) {
        scratch_free(scratch);
        scratch->pages = pages_allocate(2 * bytes, PAGES_SPARSE);
        scratch->bytes = scratch->pages ? 2 * bytes : 0;
    }
    return scratch->pages != NULL;
}

static bool stop(struct round *round, fifteen_status status)
{
    lock_acquire(&round->lock);
    if (round->status == FIFTEEN_OK)
        round->status = status;
    round->stopped = true;
    lock_release(&round->lock);
    return false;
}

static void tell_nodes(struct explorer *explorer)
{
    explorer->round->nodes += explorer->exploration.nodes - explorer->nodes_told;
    explorer->nodes_told = explorer->exploration.nodes;
}

static void report(const struct round *round)
{
    const struct search *search = round->search;
    size_t begun = round->next_unit < search->units.count ? round->next_unit : search->units.count;
    uint64_t known_length = round->run->known_length;
    watch_report(round->run->watch,
                 (fifteen_progress){
                     .activity = FIFTEEN_ACTIVITY_SEARCHING,
                     .fraction = (double)(begun - 1) / (double)search->units.count,
                     .nodes = search->nodes + round->nodes,
                     .lower_bound = search->bound,
                     .best_length = known_length == UINT64_MAX ? 0 : known_length,
                 });
}

static bool go_on(struct exploration *exploration)
{
    struct explorer *explorer = (struct explorer *)exploration;
    struct round *round = explorer->round;
    tell_nodes(explorer);
    if (explorer->reports)
        report(round);
    fifteen_status status = watch_poll(round->run->watch);
    if (status != FIFTEEN_OK || round->nodes >= round->node_budget)
        return stop(round, status);
    return !round->stopped;
}

static void pass_on_solution(struct round *round, const uint8_t *steps, size_t count)
{
    struct search *search = round->search;
    fifteen_status status = FIFTEEN_OK;
    lock_acquire(&round->lock);
    if (search->all || !round->solved)
        status = search->on_solution(search->user, steps, count);
    round->solved |= status == FIFTEEN_OK;
    lock_release(&round->lock);
    if (status != FIFTEEN_OK || !search->all)
        stop(round, status);
}

static bool is_repeated(const fifteen_moves *leads, size_t length)
{
    const uint8_t *last = leads->steps + leads->length - length;
    for (const uint8_t *lead = last; lead > leads->steps; lead -= length)
        if (memcmp(lead - length, last, length) == 0)
            return true;
    return false;
}

static bool found(struct exploration *exploration, const uint8_t *steps, size_t count)
{
    struct explorer *explorer = (struct explorer *)exploration;
    struct round *round = explorer->round;
    fifteen_moves *leads = &explorer->next_leads;
    size_t start = leads->length;
    size_t length = exploration->path_length + count;
    moves_append(leads, exploration->path, exploration->path_length);
    moves_append(leads, steps, count);
    if (leads->failed)
        return stop(round, FIFTEEN_NO_MEMORY);

    explorer->next_length = length;
    if (length == exploration->bound)
        pass_on_solution(round, length > 0 ? leads->steps + start : NULL, length);
    if (length == exploration->bound || is_repeated(leads, length))
        leads->length = start;
    return round->search->all && !round->stopped;
}

static void explore_path(struct explorer *explorer, const uint8_t *path, size_t length)
{
    const struct kernel *kernel = explorer->round->run->kernel;
    explorer->exploration.path = path;
    explorer->exploration.path_length = length;
    if (!explorer->round->stopped)
        kernel->explore(kernel, &explorer->exploration);
}

static void explore_unit(struct explorer *explorer, struct unit *unit)
{
    struct exploration *exploration = &explorer->exploration;
    uint64_t nodes_before = exploration->nodes;
    exploration->nearest = UINT64_MAX;
    explore_path(explorer, unit->path, unit->length);
    while (explorer->next_leads.length > 0) {
        fifteen_moves leads = explorer->next_leads;
        size_t length = explorer->next_length;
        explorer->next_leads = explorer->leads;
        explorer->next_leads.length = 0;
        explorer->leads = leads;
        for (size_t start = 0; start < leads.length; start += length)
            explore_path(explorer, leads.steps + start, length);
    }
    if (explorer->round->stopped)
        return;
    unit->done = true;
    unit->nodes = exploration->nodes - nodes_before;
    unit->nearest = exploration->nearest;
    explorer->round->nodes_of_done_units += unit->nodes;
}

static void take_units(void *shared, unsigned worker)
{
    struct round *round = shared;
    const struct search_run *run = round->run;
    struct search *search = round->search;
    struct scratch *scratch = &run->scratches[worker];
    if (!scratch_reserve(scratch, run->kernel->scratch_bytes(run->kernel, search->bound))) {
        stop(round, FIFTEEN_NO_MEMORY);
        return;
    }
    struct explorer explorer = {
        .exploration = {.bound = search->bound,
                        .scratch = scratch->pages,
                        .go_on = go_on,
                        .found = found},
        .round = round,
        .reports = run->reports && worker == 0,
        .leads = {.context = search->context},
        .next_leads = {.context = search->context},
    };
    for (size_t index; (index = round->next_unit++) < search->units.count;) {
        struct unit *unit = &search->units.list[index];
        if (unit->done)
            continue;
        if (!go_on(&explorer.exploration))
            break;
        explore_unit(&explorer, unit);
    }
    tell_nodes(&explorer);
    moves_clear(&explorer.leads);
    moves_clear(&explorer.next_leads);
}

/* As many as have a unit to take and memory to work in; 0 if even one has none. */
static unsigned useful_threads(const struct search *search, const struct search_run *run)
{
    uint64_t threads =
        run->watch->limits.memory / run->kernel->scratch_bytes(run->kernel, search->bound);
    if (threads > search->units.count)
        threads = search->units.count;
    return threads < run->threads ? (unsigned)threads : run->threads;
}

/* Explores the units that are not done. Sets `paused` if some remain. */
static fifteen_status run_round(struct search *search, const struct search_run *run,
                                uint64_t node_budget, bool *paused)
{
    struct round round = {
        .search = search, .run = run, .node_budget = node_budget, .lock = LOCK_INITIALIZER};
    unsigned threads = useful_threads(search, run);
    if (threads == 0)
        return FIFTEEN_MEMORY_LIMIT;
    threads_run(threads, take_units, &round);

    search->solved |= round.solved;
    search->finished = search->solved && (!search->all || !round.stopped);
    *paused = round.stopped && !search->finished;
    search->all_nodes += round.nodes;
    search->nodes +=
        *paused && round.status == FIFTEEN_OK ? round.nodes_of_done_units : round.nodes;
    return search->finished ? FIFTEEN_OK : round.status;
}

fifteen_status search_run(struct search *search, const struct search_run *run)
{
    if (search->units.count == 0) {
        if (!units_start(&search->units, search->context))
            return FIFTEEN_NO_MEMORY;
        search->bound = run->kernel->estimate;
    }
    for (uint64_t before = search->all_nodes; search->all || search->bound < run->known_length;) {
        uint64_t spent = search->all_nodes - before;
        bool paused = true;
        fifteen_status status = FIFTEEN_OK;
        if (spent < run->node_budget)
            status = run_round(search, run, run->node_budget - spent, &paused);
        if (status != FIFTEEN_OK || paused || search->finished)
            return status;
        struct splitter splitter = {search->context, run->kernel, run->scratches[0].pages,
                                    search->bound};
        search->bound += run->kernel->stride;
        if (!units_renew(&search->units, &splitter))
            return FIFTEEN_NO_MEMORY;
    }
    search->finished = true;
    return FIFTEEN_OK;
}

void search_restart(struct search *search)
{
    units_free(&search->units, search->context);
    search->nodes = 0;
    search->solved = search->finished = false;
}
