/* What the search may still spend: nodes if an effort was given, and otherwise seconds. With nodes,
 * no decision depends on the clock, unless a deadline or the user ends the search. */
#ifndef FIFTEEN_BEAM_GRID_QUOTA_H
#define FIFTEEN_BEAM_GRID_QUOTA_H

#include "base/budget.h"
#include "model/solution.h"

struct budget {
    struct watch *watch;
    fifteen_solution *solution; /* Gets the count of nodes, and is what progress reports on. */
    bool in_nodes;
    double nodes_left;
    /* What a beam spends for each move and each unit of its width, as lately measured. */
    double price;
};

struct budget budget_start(const fifteen_solve_options *options, struct watch *watch,
                           fifteen_solution *solution);

static inline bool budget_counts_pushes(const struct budget *budget)
{
    return budget->solution->metric == FIFTEEN_METRIC_MTM;
}

double budget_left(const struct budget *budget);
void budget_charge(struct budget *budget, uint64_t nodes);
/* For work that takes as long as so many nodes, but makes none. */
void budget_charge_overhead(struct budget *budget, uint64_t nodes);

/* Reports progress, and gives FIFTEEN_OK to go on, FIFTEEN_CANCELLED or FIFTEEN_TIME_LIMIT. */
fifteen_status budget_poll(struct budget *budget);

/* A share of what is left, for work that takes a watch and a number of nodes. */
struct allowance {
    struct watch watch;
    uint64_t nodes;
};

struct allowance budget_part(const struct budget *budget, double share);

#endif
