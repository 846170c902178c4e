#include "ida/search.h"

#include "ida/forecast.h"
#include "ida/round.h"
#include "platform/machine.h"

enum {
    /* Some seconds' worth. */
    NODES_WORTH_KEEPING = 1 << 28,
    /* No search gets so far above its estimate, and a kernel may count its moves in a byte. */
    MAX_CLIMB = 100,
};

static struct splitter splitter_for(const struct search *search, const struct search_run *run)
{
    return (struct splitter){search->context, run->kernel, run->scratches[0].pages, search->bound};
}

/* A unit that is done stays so under any kernel, for the reason that kernel.h gives. */
static bool fit_to_kernel(struct search *search, const struct search_run *run)
{
    const struct kernel *kernel = run->kernel;
    uint64_t climb = search->bound - kernel->estimate;
    if (search->bound < kernel->estimate || climb > MAX_CLIMB || climb % kernel->stride != 0) {
        search_restart(search);
        return true;
    }
    if (!scratch_reserve(&run->scratches[0], kernel, search->bound))
        return false;
    struct splitter splitter = splitter_for(search, run);
    search->needs_mending = !units_mend(&search->units, &splitter);
    return !search->needs_mending;
}

static bool raise_bound(struct search *search, const struct search_run *run)
{
    struct forecast forecast = forecast_for(&search->units, 0);
    search->growth = forecast_growth(&forecast);
    struct splitter splitter = splitter_for(search, run);
    search->bound += run->kernel->stride;
    unsigned threads = run->threads + (search->partners ? search->partners->threads : 0);
    return units_renew(&search->units, &splitter, threads);
}

fifteen_status search_run(struct search *search, const struct search_run *run)
{
    if (search->needs_mending && !fit_to_kernel(search, run))
        return FIFTEEN_NO_MEMORY;
    if (search->units.count == 0) {
        if (!units_append(&search->units, search->context, (struct unit){0}))
            return FIFTEEN_NO_MEMORY;
        search->bound = run->kernel->estimate;
    }
    struct pace pace = {run->reports ? clock_seconds() : 0, search->all_nodes};
    while (search->all || search->bound < run->known_length) {
        uint64_t spent = search->all_nodes - pace.nodes;
        bool paused = true;
        fifteen_status status = FIFTEEN_OK;
        if (spent < run->node_budget)
            status = round_run(search, run, run->node_budget - spent, pace, &paused);
        if (paused || search->finished)
            return status;
        if (!raise_bound(search, run))
            return FIFTEEN_NO_MEMORY;
        if (status != FIFTEEN_OK)
            return status;
    }
    search->finished = true;
    return FIFTEEN_OK;
}

void search_restart(struct search *search)
{
    units_free(&search->units, search->context);
    search->nodes = search->settled_nodes = 0;
    search->growth = 0;
    search->solved = search->finished = search->is_resumed = search->needs_mending = false;
}

void search_change_kernel(struct search *search)
{
    if (search->is_resumed && search->settled_nodes >= NODES_WORTH_KEEPING)
        search->needs_mending = true;
    if (!search->needs_mending)
        search_restart(search);
}

void search_resume(struct search *search, struct units *units, uint64_t bound, uint64_t nodes)
{
    search_restart(search);
    search->units = *units;
    *units = (struct units){0};
    search->bound = bound;
    search->nodes = search->settled_nodes = nodes;
    search->is_resumed = search->needs_mending = true;
}

void search_hold(const struct search *search)
{
    if (search->lock)
        lock_acquire(search->lock);
}

void search_release(const struct search *search)
{
    if (search->lock)
        lock_release(search->lock);
}
