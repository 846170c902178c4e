/* Units of work: paths from the root whose subtrees, between them, make up the search.
 *
 * The list and the bound are all that a search needs in order to go on, and how it is divided
 * depends on node counts, never on time. */
#ifndef FIFTEEN_IDA_UNITS_H
#define FIFTEEN_IDA_UNITS_H

#include "ida/kernel.h"
#include "model/moves.h"

#include <fifteen/context.h>

enum { MAX_UNIT_MOVES = 46 };

enum unit_state {
    UNIT_WAITING,
    UNIT_DONE,
    /* These last only while a round does. */
    UNIT_TAKEN,
    UNIT_TOO_LARGE, /* Given up as too large, and to be split. */
    UNIT_SPLIT,     /* Others stand for it. */
};

struct work_unit {
    uint8_t path[MAX_UNIT_MOVES]; /* Zero past its length. */
    uint8_t length;
    uint8_t state;
    /* Its nodes at the bound before, or its equal share of its parent's. */
    float weight;
    /* What its last exploration found, or a generous guess from its parent's. */
    uint32_t nearest;
    uint64_t nodes;
};

struct work_units {
    struct work_unit *list;
    size_t count;
    size_t capacity;
};

/* False if memory ran out, here and below. */
bool units_append(struct work_units *units, const fifteen_context *context, struct work_unit unit);

/* How to find the children of a unit. */
struct splitter {
    const fifteen_context *context;
    const struct kernel *kernel;
    void *scratch;      /* As much as the kernel needs at */
    uint64_t threshold; /* this bound, below which there is no solution. No path grows past it. */
};

/* Readies the units for the next bound: splits the large ones, finely enough for this many threads,
 * and puts first those that came nearest to the goal, which are the likeliest to reach it now. */
bool units_resplit(struct work_units *units, const struct splitter *splitter, unsigned threads);

/* The nodes at which to give up a unit, in a list of this weight. */
uint64_t units_node_limit(double weight);

bool unit_can_be_split(const struct work_unit *unit, uint64_t threshold);

/* Appends many small units in place of one, the first in order last. No other unit moves. */
bool units_split_finely(struct work_units *units, size_t index, const struct splitter *splitter);

/* Ends a round: drops the units that were split, and lets all that are not done wait, in order. */
void units_compact(struct work_units *units);

/* Makes any list at all a true division of this kernel's search: drops the units that overlap or
 * that the kernel would not reach, and adds those that are missing. */
bool units_repair(struct work_units *units, const struct splitter *splitter);

void units_free(struct work_units *units, const fifteen_context *context);

/* How much of a bound is left, from what its units took at the bound before. */

struct eta {
    double weight;      /* Of all the units. */
    double growth;      /* From the last bound but one to the last, or 0 if unknown. */
    double done_weight; /* Of the units that are done, */
    double done_nodes;  /* and what they took this time. */
};

struct eta eta_for(const struct work_units *units, double growth);

static inline void eta_add(struct eta *eta, const struct work_unit *done)
{
    eta->done_weight += done->weight;
    eta->done_nodes += (double)done->nodes;
}

/* The nodes that a unit takes at this bound for each that it took at the last. */
double eta_growth(const struct eta *eta);

/* The nodes in the units that are not done; 0 if there is nothing to go by. */
double eta_nodes_left(const struct eta *eta);

/* One thread's exploring of units, whether for a round of its own process or of another. */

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
