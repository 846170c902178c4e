/* The work on one bound. Threads and partners take its units in the same way, as each is free. */
#ifndef FIFTEEN_IDA_SEARCH_H
#define FIFTEEN_IDA_SEARCH_H

#include "base/budget.h"
#include "ida/unit_runner.h"
#include "platform/threads.h"

struct iteration;

/* Other processes that lend a search their threads. Only the calling thread deals with them. */
struct remote_workers {
    unsigned threads; /* In all. */
    /* Called often during a round, to hand out its units and to settle them. */
    void (*poll)(struct remote_workers *remote, struct iteration *iteration);
    /* The round has stopped, so the errands that are out are void. */
    void (*cancel)(struct remote_workers *remote);
};

/* Start one zeroed, but for the fields before `units`. */
struct search {
    fifteen_context *context;
    bool all; /* Go on after the first solution, to the end of its bound. */
    /* Hears of a solution, on any thread but one at a time. With `all`, a search that was stopped
     * and run again may repeat some. */
    fifteen_status (*on_solution)(void *user, const uint8_t *steps, size_t count);
    void *user;
    struct remote_workers *remote; /* Or NULL. */
    uint64_t unit_limit; /* The nodes at which to give up a unit and split it; 0 as usual. */

    struct work_units units;
    uint64_t threshold;     /* No solution is shorter. */
    uint64_t nodes;         /* Where and how often the search was paused does not change this. */
    uint64_t all_nodes;     /* Counts those too that a pause or a restart wasted. */
    uint64_t settled_nodes; /* Counts none in units that will have to be explored again. */
    double growth;          /* In nodes, from the last bound but one to the last; 0 if unknown. */
    bool solved;
    bool finished;
    bool is_resumed;   /* It was begun elsewhere, */
    bool needs_repair; /* and its units have not yet been checked against a kernel. */
    struct lock *lock; /* Of the round under way, or NULL. */
};

struct search_run {
    const struct kernel *kernel;
    struct budget *budget;
    bool reports; /* Progress, which only the context's calling thread may do. */
    unsigned threads;
    struct scratch *scratches; /* One for each thread. */
    uint64_t node_budget;      /* Pause after about this many. */
    uint64_t known_length;     /* Of a solution in hand: finish once none can be shorter. */
};

/* Goes on until the search is finished, the budget is spent or the budget ends it. Returns a bare
 * status, FIFTEEN_OK in the first two cases. The kernel's root must be solvable, and any later run
 * must use the same heuristic, unless search_change_kernel() came between. */
fifteen_status search_run(struct search *search, const struct search_run *run);

/* Forgets the progress made. */
void search_restart(struct search *search);

/* Lets the next run use another kernel for the same moves. Starting again makes the result depend
 * on that kernel alone, so it does that unless it would lose a resumed search's work. */
void search_change_kernel(struct search *search);

/* Takes over the units of a search that was begun elsewhere, which need not be sound, nor any. */
void search_resume(struct search *search, struct work_units *units, uint64_t threshold,
                   uint64_t nodes);

/* Between these two, the calling thread may read the units and the solutions, even from a report of
 * progress. */
void search_hold(const struct search *search);
void search_release(const struct search *search);

/* The moment from which a search's rate is measured. */
struct pace {
    double seconds; /* On the clock, when the search had generated */
    uint64_t nodes; /* this many in all. */
};

/* Explores the units that are not done, until about `node_budget`, and sets `paused` if some
 * remain. Returns a bare status. */
fifteen_status iteration_run(struct search *search, const struct search_run *run,
                             uint64_t node_budget, struct pace pace, bool *paused);

/* The rest are safe on any thread. Those that give a bool give false once the round has stopped. */

/* False too if no unit waits just now. Every errand must be settled, unless the round stops. */
bool iteration_take(struct iteration *iteration, struct assignment *assignment);
void iteration_settle(struct iteration *iteration, struct unit_result result);
double iteration_nodes_left(struct iteration *iteration); /* An estimate. */
bool iteration_add_nodes(struct iteration *iteration, uint64_t nodes);
bool iteration_add_solution(struct iteration *iteration, const uint8_t *steps, size_t count);

#endif
