/* What an anytime search may still spend, and the schedule by which it spends that.
 *
 * A quota is a number of nodes if one was given, and otherwise the budget's seconds. The budget's
 * deadline and cancellation end the search in either case. */
#ifndef FIFTEEN_BEAM_COMMON_QUOTA_H
#define FIFTEEN_BEAM_COMMON_QUOTA_H

#include "base/budget.h"
#include "model/solution.h"

struct quota {
    struct budget *budget;
    fifteen_solution *solution; /* Holds the incumbent, and gets the count of nodes. */
    bool in_nodes;
    double nodes_left; /* Infinite unless `in_nodes`. */
    /* What a grid's beam spends for each move and each unit of its width, as lately measured. */
    double unit_cost;
};

/* `max_nodes` is UINT64_MAX for no limit. With no deadline either, a default number applies. */
struct quota quota_start(struct budget *budget, uint64_t max_nodes, fifteen_solution *solution);

static inline bool quota_is_multi_tile(const struct quota *quota)
{
    return quota->solution->metric == FIFTEEN_METRIC_MTM;
}

/* In nodes or seconds. */
double quota_left(const struct quota *quota);
void quota_charge(struct quota *quota, uint64_t nodes);
/* For work that takes as long as so many nodes, but generates none. */
void quota_charge_overhead(struct quota *quota, uint64_t nodes);

/* Reports the solution's progress, if a report is due. That may save the solution in a checkpoint,
 * so its moves must be valid. For the calling thread only. */
void quota_report(const struct quota *quota);

/* Reports progress, and gives FIFTEEN_OK to go on, FIFTEEN_CANCELLED or FIFTEEN_TIME_LIMIT. */
fifteen_status quota_poll(const struct quota *quota);

/* A share of what is left, for work that takes a budget and a number of nodes. */
struct quota_share {
    struct budget budget;
    uint64_t nodes;
};

struct quota_share quota_part(const struct quota *quota, double share);

/* One entry of a schedule. It aims to spend `share` of what is left of the quota when it starts. */
struct anytime_phase {
    fifteen_status (*run)(void *search, double share);
    double share;
};

/* Runs the phases of a schedule, which ends with a NULL function, until one does not give
 * FIFTEEN_OK or the incumbent is proved shortest. */
fifteen_status quota_run_schedule(const struct quota *quota, const struct anytime_phase *schedule,
                                  void *search);

#endif
