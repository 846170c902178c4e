#include "beam/common/quota.h"

#include <math.h>

/* For a search that has neither a limit on its nodes nor a deadline. */
enum { DEFAULT_NODES = 20 * 1000 * 1000 };
/* First guesses at the unit cost. */
static const double nodes_per_width = 2.4;
static const double seconds_per_width = 3e-7;

struct quota quota_start(struct budget *budget, uint64_t max_nodes, fifteen_solution *solution)
{
    if (max_nodes == UINT64_MAX && budget->deadline == HUGE_VAL)
        max_nodes = DEFAULT_NODES;
    bool in_nodes = max_nodes < UINT64_MAX;
    return (struct quota){
        .budget = budget,
        .solution = solution,
        .in_nodes = in_nodes,
        .nodes_left = in_nodes ? (double)max_nodes : HUGE_VAL,
        .unit_cost = in_nodes ? nodes_per_width : seconds_per_width,
    };
}

double quota_left(const struct quota *quota)
{
    return quota->in_nodes ? quota->nodes_left : budget_remaining(quota->budget);
}

void quota_charge(struct quota *quota, uint64_t nodes)
{
    quota->nodes_left -= (double)nodes;
    quota->solution->nodes += nodes;
}

void quota_charge_overhead(struct quota *quota, uint64_t nodes)
{
    quota->nodes_left -= (double)nodes;
}

void quota_report(const struct quota *quota)
{
    budget_report(quota->budget, solution_progress(quota->solution));
}

fifteen_status quota_poll(const struct quota *quota)
{
    quota_report(quota);
    fifteen_status status = budget_poll(quota->budget);
    return status == FIFTEEN_OK && quota_left(quota) <= 0 ? FIFTEEN_TIME_LIMIT : status;
}

struct quota_share quota_part(const struct quota *quota, double share)
{
    if (!quota->in_nodes)
        return (struct quota_share){budget_part(quota->budget, share), UINT64_MAX};
    double nodes = fmin(fmax(quota->nodes_left * share, 0), (double)INT64_MAX);
    return (struct quota_share){*quota->budget, (uint64_t)nodes};
}

fifteen_status quota_run_schedule(const struct quota *quota, const struct anytime_phase *schedule,
                                  void *search)
{
    for (const struct anytime_phase *phase = schedule; phase->run; phase++) {
        if (fifteen_solution_optimal(quota->solution))
            break;
        fifteen_status status = phase->run(search, phase->share);
        if (status != FIFTEEN_OK)
            return status;
    }
    return FIFTEEN_OK;
}
