#include "support/constructed.h"

#include "construct/grid/construct.h"

fifteen_solution *constructed(const fifteen_board *board, const fifteen_board *goal,
                              fifteen_method method)
{
    struct grid_problem position;
    assert_ok(grid_problem_create(board, goal, &position));
    fifteen_solution *solution = solution_create(position.context);
    assert_non_null(solution);
    assert_ok(construct_solve(&position, method, solution));
    grid_problem_free(&position);
    return solution;
}
