/* Units of work: paths from the root whose subtrees, between them, make up the search.
 *
 * The list and the bound are all that a search needs in order to go on, and how it is divided
 * depends on node counts, never on time. */
#ifndef FIFTEEN_IDA_UNITS_H
#define FIFTEEN_IDA_UNITS_H

#include "ida/kernel.h"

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

#endif
