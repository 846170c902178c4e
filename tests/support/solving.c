#include "support/solving.h"

#include "construct/grid/construct.h"
#include "ida/search.h"
#include "model/moves.h"

bool is_sanitized(void)
{
    return FIFTEEN_SANITIZED;
}

fifteen_context *context_with(const char *kernel, unsigned threads)
{
    fifteen_context_options options = {
        .struct_size = sizeof options, .kernel = kernel, .threads = threads};
    fifteen_context *context;
    fifteen_status status = fifteen_context_create(&options, &context);
    assert_true(status == FIFTEEN_OK || status == FIFTEEN_UNSUPPORTED);
    return context;
}

fifteen_solution *solved(const fifteen_board *board, const fifteen_board *goal,
                         fifteen_solve_options options)
{
    fifteen_solution *solution;
    options.struct_size = sizeof options;
    assert_ok(fifteen_solve(board, goal, &options, NULL, &solution));
    assert_true(fifteen_solution_count(solution) > 0);
    for (size_t i = 0; i < fifteen_solution_count(solution); i++)
        assert_solves(board, goal, fifteen_solution_moves(solution, i));
    return solution;
}

void assert_same_moves(const fifteen_solution *a, const fifteen_solution *b)
{
    assert_int_equal(fifteen_solution_count(a), fifteen_solution_count(b));
    for (size_t i = 0; i < fifteen_solution_count(a); i++) {
        const fifteen_moves *first = fifteen_solution_moves(a, i);
        const fifteen_moves *second = fifteen_solution_moves(b, i);
        assert_int_equal(first->length, second->length);
        assert_memory_equal(first->steps, second->steps, first->length);
    }
}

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

void search_on_one_thread(struct search *search, struct kernel *kernel)
{
    struct budget budget;
    struct scratch scratch = {0};
    assert_ok(budget_start(&budget, search->context, NULL));
    assert_ok(search_run(search, &(struct search_run){.kernel = kernel,
                                                      .budget = &budget,
                                                      .threads = 1,
                                                      .scratches = &scratch,
                                                      .node_budget = UINT64_MAX,
                                                      .known_length = UINT64_MAX}));
    scratch_free(&scratch);
}
