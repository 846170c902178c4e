/* The IDA* driver. It owns the bound, the units of work and the limits; a kernel expands nodes. */
#ifndef FIFTEEN_SEARCH_SEARCH_H
#define FIFTEEN_SEARCH_SEARCH_H

#include "base/watch.h"
#include "search/kernel.h"
#include "search/units.h"

/* One thread's working memory, kept from search to search. Start it zeroed. */
struct scratch {
    void *pages;
    size_t bytes;
};

void scratch_free(struct scratch *scratch);

/* Start one zeroed, but for the first four fields. */
struct search {
    fifteen_context *context;
    bool all; /* Go on after the first solution, to the end of its bound. */
    /* Hears of a solution, on any thread but one at a time. With `all`, a search that was stopped
     * and run again may repeat some. */
    fifteen_status (*on_solution)(void *user, const uint8_t *steps, size_t count);
    void *user;

    struct units units;
    uint64_t bound;     /* No solution is shorter. */
    uint64_t nodes;     /* Where and how often the search was paused does not change this. */
    uint64_t all_nodes; /* Counts those too that a pause or a restart wasted. */
    bool solved;
    bool finished;
};

struct search_run {
    const struct kernel *kernel;
    struct watch *watch;
    bool reports; /* Progress, which only the context's calling thread may do. */
    unsigned threads;
    struct scratch *scratches; /* One for each thread. */
    uint64_t node_budget;      /* Pause after about this many. */
    uint64_t known_length;     /* Of a solution in hand: finish once none can be shorter. */
};

/* Goes on until the search is finished, the budget is spent or the watch ends it. Returns a bare
 * status, FIFTEEN_OK in the first two cases. The kernel's root must be solvable, and any later run
 * must use the same heuristic. */
fifteen_status search_run(struct search *search, const struct search_run *run);

/* Forgets the progress made, so that the next run may use another heuristic. */
void search_restart(struct search *search);

#endif
