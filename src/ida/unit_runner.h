/* One thread's exploring of units, whether for a round of its own process or of another. */
#ifndef FIFTEEN_IDA_UNIT_RUNNER_H
#define FIFTEEN_IDA_UNIT_RUNNER_H

#include "ida/units.h"
#include "model/moves.h"

/* One thread's working memory, kept from search to search. Start it zeroed. */
struct scratch {
    void *pages;
    size_t bytes;
};

/* Makes room for the kernel to explore to this bound, or returns false. */
bool scratch_reserve(struct scratch *scratch, const struct kernel *kernel, uint64_t threshold);
void scratch_free(struct scratch *scratch);

/* A unit, as it is handed out. */
struct assignment {
    size_t index; /* In its round. */
    uint64_t threshold;
    uint64_t node_limit;
    uint64_t likely_nodes;
    uint8_t length;
    uint8_t path[MAX_UNIT_MOVES];
};

/* And how it went. */
struct unit_result {
    size_t index;
    enum unit_state state; /* Done, overgrown, or still waiting if it was stopped. */
    uint32_t nearest;
    uint64_t nodes;
};

/* Start one with unit_runner_for(). */
struct unit_runner {
    struct dfs dfs;
    const struct kernel *kernel;
    bool all; /* Go on after a solution. */
    /* Each returns false to stop the errand. Every node is told once, the last ones as it ends. */
    bool (*on_nodes)(struct unit_runner *runner, uint64_t nodes);
    bool (*on_solution)(struct unit_runner *runner, const uint8_t *steps, size_t count);

    uint64_t node_limit;
    uint64_t nodes_told;
    enum unit_state state;
    /* Beginnings of solutions, end to end: those to explore now, and those found beneath them. */
    fifteen_moves prefixes;
    fifteen_moves next_prefixes;
    size_t next_length;
};

/* The caller sets the two functions. */
struct unit_runner unit_runner_for(fifteen_context *context, const struct kernel *kernel, bool all);
void unit_runner_free(struct unit_runner *runner);

/* The scratch must be reserved for the errand's bound. False if memory ran out. */
bool unit_runner_run(struct unit_runner *runner, const struct assignment *assignment,
                     struct scratch *scratch, struct unit_result *result);

#endif
