/* The work units of IDA*. A unit is a path from the root, and the units' subtrees together make up
 * the search tree. This file divides an iteration into units, estimates the work that is left, and
 * runs one unit.
 *
 * The list of units and the threshold are all that a search needs in order to resume. How the tree
 * is divided depends on node counts, never on time. */
#ifndef FIFTEEN_IDA_UNITS_H
#define FIFTEEN_IDA_UNITS_H

#include "ida/kernel.h"
#include "model/moves.h"

#include <fifteen/context.h>

enum { MAX_UNIT_MOVES = 46 };

enum unit_state {
    UNIT_WAITING,
    UNIT_DONE,
    /* The states below occur only during an iteration. */
    UNIT_TAKEN,
    UNIT_TOO_LARGE, /* Abandoned at its node limit, and to be split. */
    UNIT_SPLIT,     /* Replaced by smaller units. */
};

struct work_unit {
    uint8_t path[MAX_UNIT_MOVES]; /* Zero past its length. */
    uint8_t length;
    uint8_t state;
    /* Its nodes in the previous iteration, or its equal share of its parent's. */
    float weight;
    /* The results of its last search (see `struct dfs`), or a generous guess from its parent's. */
    uint32_t nearest;
    uint64_t nodes;
};

struct work_units {
    struct work_unit *list;
    size_t count;
    size_t capacity;
};

/* This and the other functions that change a list return false if memory ran out. */
bool units_append(struct work_units *units, const fifteen_context *context, struct work_unit unit);

/* What it takes to find the children of a unit. */
struct splitter {
    const fifteen_context *context;
    const struct kernel *kernel;
    void *scratch;      /* As much as the kernel needs at `threshold`. */
    uint64_t threshold; /* No solution is shorter, and no path grows longer. */
};

/* Prepares the units for the next iteration. It splits the large ones, finely enough for this many
 * threads, and puts first those that came nearest to the goal, which are the likeliest to reach it
 * now. */
bool units_resplit(struct work_units *units, const struct splitter *splitter, unsigned threads);

/* The number of nodes at which to abandon a unit and split it, in a list of this total weight. */
uint64_t units_node_limit(double weight);

bool unit_can_be_split(const struct work_unit *unit, uint64_t threshold);

/* Marks a unit as split, and appends many small units that cover it, in reverse order of path. No
 * other unit changes its index. */
bool units_split_finely(struct work_units *units, size_t index, const struct splitter *splitter);

/* Ends an iteration: drops the units that were split, and sets all unfinished ones to waiting. */
void units_compact(struct work_units *units);

/* Makes any list, such as one read from a checkpoint, an exact division of this kernel's tree. It
 * drops the units that overlap or that the kernel would not reach, and adds those that are
 * missing. */
bool units_repair(struct work_units *units, const struct splitter *splitter);

void units_free(struct work_units *units, const fifteen_context *context);

/* Estimating the work left in an iteration, from the units' nodes in the previous one. */

struct eta {
    double weight;      /* Of all the units. */
    double growth;      /* Ratio of the last two iterations' nodes, or 0 if unknown. */
    double done_weight; /* Of the units that are done. */
    double done_nodes;  /* The nodes that those took in this iteration. */
};

struct eta eta_for(const struct work_units *units, double growth);

static inline void eta_add(struct eta *eta, const struct work_unit *done)
{
    eta->done_weight += done->weight;
    eta->done_nodes += (double)done->nodes;
}

/* The expected ratio of a unit's nodes in this iteration to its nodes in the previous one. */
double eta_growth(const struct eta *eta);

/* The expected nodes in the unfinished units, or 0 if there is no basis for an estimate. */
double eta_nodes_left(const struct eta *eta);

/* The same, with the nodes of so many more iterations. */
double eta_nodes_through(const struct eta *eta, uint64_t iterations);

/* Running a unit on one thread, for a search in this process or in another. */

/* One thread's working memory, kept from search to search. Start it zeroed. */
struct scratch {
    void *pages;
    size_t bytes;
};

/* Makes room for the kernel to search to this threshold. Returns false if memory ran out. */
bool scratch_reserve(struct scratch *scratch, const struct kernel *kernel, uint64_t threshold);
bool scratch_reserve_bytes(struct scratch *scratch, size_t bytes);
void scratch_free(struct scratch *scratch);

/* A unit, as it is handed to a thread. */
struct assignment {
    size_t index; /* In the iteration's list of units. */
    uint64_t threshold;
    uint64_t node_limit;
    uint64_t likely_nodes;
    bool is_best_first; /* For the kernel's explore_best_first(). */
    uint8_t length;
    uint8_t path[MAX_UNIT_MOVES];
};

/* The outcome of an assignment. */
struct unit_result {
    size_t index;
    enum unit_state state; /* UNIT_DONE, UNIT_TOO_LARGE, or UNIT_WAITING if it was stopped. */
    uint32_t nearest;
    uint64_t nodes;
};

/* Start one with unit_runner_for(). */
struct unit_runner {
    struct dfs dfs;
    const struct kernel *kernel;
    bool all; /* Go on after a solution. */
    /* Each returns false to stop the assignment. on_nodes() receives the nodes since its last call,
     * and is called once more when the assignment ends. */
    bool (*on_nodes)(struct unit_runner *runner, uint64_t nodes);
    bool (*on_solution)(struct unit_runner *runner, const uint8_t *steps, size_t count);

    uint64_t node_limit;
    uint64_t nodes_reported;
    enum unit_state state;
    /* A kernel may report only a prefix of a solution, and the runner then searches again beneath
     * it. These hold such prefixes, end to end: those to search now, and those found beneath
     * them. */
    fifteen_moves prefixes;
    fifteen_moves next_prefixes;
    size_t next_length;
};

/* The caller then sets `on_nodes` and `on_solution`. */
struct unit_runner unit_runner_for(fifteen_context *context, const struct kernel *kernel, bool all);
void unit_runner_free(struct unit_runner *runner);

/* The scratch must be reserved for the assignment's threshold. False if memory ran out. */
bool unit_runner_run(struct unit_runner *runner, const struct assignment *assignment,
                     struct scratch *scratch, struct unit_result *result);

#endif
