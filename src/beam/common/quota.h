/* What the search may still spend: nodes if an effort was given, and otherwise seconds. With nodes,
 * no decision depends on the clock, unless a deadline or the user ends the search. */
#ifndef FIFTEEN_BEAM_COMMON_QUOTA_H
#define FIFTEEN_BEAM_COMMON_QUOTA_H

#include "base/budget.h"
#include "model/solution.h"

struct quota {
    struct budget *budget;
    fifteen_solution *solution; /* Gets the count of nodes, and is what progress reports on. */
    bool in_nodes;
    double nodes_left;
    /* What a beam spends for each move and each unit of its width, as lately measured. */
    double price;
};

struct quota quota_start(const fifteen_solve_options *options, struct budget *budget,
                         fifteen_solution *solution);

static inline bool quota_counts_pushes(const struct quota *quota)
{
    return quota->solution->metric == FIFTEEN_METRIC_MTM;
}

double quota_left(const struct quota *quota);
void quota_charge(struct quota *quota, uint64_t nodes);
/* For work that takes as long as so many nodes, but makes none. */
void quota_charge_overhead(struct quota *quota, uint64_t nodes);

/* Reports progress, and gives FIFTEEN_OK to go on, FIFTEEN_CANCELLED or FIFTEEN_TIME_LIMIT. */
fifteen_status quota_poll(struct quota *quota);

/* A share of what is left, for work that takes a budget and a number of nodes. */
struct quota_share {
    struct budget budget;
    uint64_t nodes;
};

struct quota_share quota_part(const struct quota *quota, double share);

#endif
