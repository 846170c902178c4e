#include "construct/grid/construct.h"

#include "construct/grid/cycles.h"
#include "construct/grid/greedy.h"
#include "construct/grid/rows.h"

static fifteen_status run(const struct position *position, fifteen_method method,
                          fifteen_moves *moves, struct stages *stages)
{
    switch (method) {
    case FIFTEEN_METHOD_ROWS:
        return rows_solve(position, moves, stages);
    case FIFTEEN_METHOD_CYCLES:
        return cycles_solve(position, moves, stages);
    default:
        return greedy_solve(position, moves);
    }
}

fifteen_status construct_solve(const struct position *position, fifteen_method method,
                               fifteen_solution *solution)
{
    fifteen_moves moves = {.context = position->context};
    struct stages stages = {.grid = position->grid};
    fifteen_status status = run(position, method, &moves, &stages);
    bool best = moves.length < solution_length(solution);
    if (status == FIFTEEN_OK)
        status = solution_offer(solution, &moves);
    if (status == FIFTEEN_OK && best)
        solution->stages = stages;
    else
        stages_clear(position->context, &stages);
    moves_clear(&moves);
    return status;
}
