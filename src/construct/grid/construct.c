#include "construct/grid/construct.h"

#include "construct/grid/cycles.h"
#include "construct/grid/greedy.h"
#include "construct/grid/rows.h"

static fifteen_status run(const struct grid_problem *problem, fifteen_method method,
                          fifteen_moves *moves, struct stages *stages)
{
    switch (method) {
    case FIFTEEN_METHOD_ROWS:
        return rows_solve(problem, moves, stages);
    case FIFTEEN_METHOD_CYCLES:
        return cycles_solve(problem, moves, stages);
    default:
        return greedy_solve(problem, moves);
    }
}

fifteen_status construct_solve(const struct grid_problem *problem, fifteen_method method,
                               fifteen_solution *solution)
{
    fifteen_moves moves = {.context = problem->context};
    struct stages stages = {.grid = problem->grid};
    fifteen_status status = run(problem, method, &moves, &stages);
    bool best = moves.length < solution_length(solution);
    if (status == FIFTEEN_OK)
        status = solution_offer(solution, &moves);
    if (status == FIFTEEN_OK && best)
        solution->stages = stages;
    else
        stages_clear(problem->context, &stages);
    moves_clear(&moves);
    return status;
}
