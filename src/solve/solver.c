#include "solve/solver.h"

#include "base/context.h"
#include "base/memory.h"

enum { NODES_IN_AN_EFFORT = 1000 * 1000 };

fifteen_status solver_start(struct solver *solver, fifteen_context *context,
                            const fifteen_solve_options *options, const fifteen_limits *limits)
{
    *solver = (struct solver){.context = context};
    context_hold_tables(context);
    fifteen_status status =
        options_copy(context, &solver->options, sizeof solver->options, options);
    if (status != FIFTEEN_OK)
        return status;
    solver->options.optimal |= solver->options.all;
    fifteen_method method = solver->options.method;
    if ((unsigned)method > FIFTEEN_METHOD_BEAM)
        return FAIL(context, FIFTEEN_BAD_INPUT, "there is no method number %d", (int)method);
    if ((unsigned)solver->options.metric > FIFTEEN_METRIC_MTM)
        return FAIL(context, FIFTEEN_BAD_INPUT, "there is no metric number %d",
                    (int)solver->options.metric);
    if (solver->options.optimal && method > FIFTEEN_METHOD_MANHATTAN)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "only the methods auto and manhattan find shortest solutions");
    if (solver->options.tables && method != FIFTEEN_METHOD_AUTO)
        return FAIL(context, FIFTEEN_BAD_INPUT, "only the method auto takes a choice of tables");
    solver->scratches = memory_allocate(context, context->threads, sizeof *solver->scratches);
    return solver->scratches ? budget_start(&solver->budget, context, limits)
                             : FAIL_NO_MEMORY(context);
}

void solver_free(struct solver *solver)
{
    for (unsigned i = 0; solver->scratches && i < solver->context->threads; i++)
        scratch_free(&solver->scratches[i]);
    memory_free(solver->context, solver->scratches);
    context_release_tables(solver->context);
}

uint64_t solver_node_budget(const struct solver *solver)
{
    uint64_t effort = solver->options.effort;
    bool is_bounded = effort > 0 && effort < UINT64_MAX / NODES_IN_AN_EFFORT;
    return is_bounded ? effort * NODES_IN_AN_EFFORT : UINT64_MAX;
}
