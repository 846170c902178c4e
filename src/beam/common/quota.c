#include "beam/common/quota.h"

#include "base/context.h"

#include <math.h>

static const double nodes_in_an_effort = 1e6;
/* For a call that has neither an effort nor a deadline. */
static const double default_effort = 20;
/* First guesses at the price. */
static const double nodes_per_width = 2.4;
static const double seconds_per_width = 3e-7;

struct quota quota_start(const fifteen_solve_options *options, struct budget *budget,
                         fifteen_solution *solution)
{
    bool in_nodes = options->effort > 0 || budget->deadline == HUGE_VAL;
    double effort = options->effort > 0 ? (double)options->effort : default_effort;
    return (struct quota){
        .budget = budget,
        .solution = solution,
        .in_nodes = in_nodes,
        .nodes_left = effort * nodes_in_an_effort,
        .price = in_nodes ? nodes_per_width : seconds_per_width,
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

fifteen_status quota_poll(struct quota *quota)
{
    const fifteen_solution *solution = quota->solution;
    budget_report(quota->budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_SEARCHING,
                                                    .fraction = -1,
                                                    .nodes = solution->nodes,
                                                    .lower_bound = solution->lower_bound,
                                                    .best_length = solution_length(solution)});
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
