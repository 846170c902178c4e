#include "beam/grid/quota.h"

#include "base/context.h"

#include <math.h>

static const double nodes_in_an_effort = 1e6;
/* For a call that has neither an effort nor a deadline. */
static const double default_effort = 20;
/* First guesses at the price. */
static const double nodes_per_width = 2.4;
static const double seconds_per_width = 3e-7;

struct budget budget_start(const fifteen_solve_options *options, struct watch *watch,
                           fifteen_solution *solution)
{
    bool in_nodes = options->effort > 0 || watch->deadline == HUGE_VAL;
    double effort = options->effort > 0 ? (double)options->effort : default_effort;
    return (struct budget){
        .watch = watch,
        .solution = solution,
        .in_nodes = in_nodes,
        .nodes_left = effort * nodes_in_an_effort,
        .price = in_nodes ? nodes_per_width : seconds_per_width,
    };
}

double budget_left(const struct budget *budget)
{
    return budget->in_nodes ? budget->nodes_left : watch_remaining(budget->watch);
}

void budget_charge(struct budget *budget, uint64_t nodes)
{
    budget->nodes_left -= (double)nodes;
    budget->solution->nodes += nodes;
}

void budget_charge_overhead(struct budget *budget, uint64_t nodes)
{
    budget->nodes_left -= (double)nodes;
}

fifteen_status budget_poll(struct budget *budget)
{
    const fifteen_solution *solution = budget->solution;
    watch_report(budget->watch, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_SEARCHING,
                                                   .fraction = -1,
                                                   .nodes = solution->nodes,
                                                   .lower_bound = solution->lower_bound,
                                                   .best_length = solution_length(solution)});
    fifteen_status status = watch_poll(budget->watch);
    return status == FIFTEEN_OK && budget_left(budget) <= 0 ? FIFTEEN_TIME_LIMIT : status;
}

struct allowance budget_part(const struct budget *budget, double share)
{
    if (!budget->in_nodes)
        return (struct allowance){watch_part(budget->watch, share), UINT64_MAX};
    double nodes = fmin(fmax(budget->nodes_left * share, 0), (double)INT64_MAX);
    return (struct allowance){*budget->watch, (uint64_t)nodes};
}
