/* The search gives the same answers however it is run, and ends cleanly however it is stopped. */
#include "support/ration.h"
#include "support/solving.h"

#include "heuristics/zpdb/zpdb.h"
#include "optimal/optimal.h"

#include <stdatomic.h>
#include <string.h>

static const char *const hard_board = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0";
enum { HARD_LENGTH = 72 };
static const char *const fair_board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
enum { FAIR_LENGTH = 52 };

static fifteen_solution *solved_by_seed(fifteen_context *context, struct grid grid, uint64_t seed)
{
    struct random random = {seed};
    fifteen_board *goal = named_goal(context, grid, seed % 2 ? "snail" : "last");
    fifteen_board *board = solvable_board(goal, &random);
    fifteen_solution *solution = solved(
        board, goal,
        (fifteen_solve_options){.tables = zpdb_spec_for(grid, 0)->name, .all = seed % 3 == 0});
    fifteen_board_free(board);
    fifteen_board_free(goal);
    return solution;
}

static void compare_with(fifteen_context *context, fifteen_context *other, bool repeats)
{
    static const struct grid grids[] = {{4, 4}, {4, 3}}; /* Three groups, and two. */
    for (uint64_t seed = 0; seed < (is_sanitized() ? 6 : 20); seed++) {
        struct grid grid = grids[seed / 2 % 2];
        fifteen_solution *a = solved_by_seed(context, grid, seed);
        fifteen_solution *b = solved_by_seed(other, grid, seed);
        assert_int_equal(solution_length(a), solution_length(b));
        if (repeats || seed % 3 == 0) {
            assert_same_moves(a, b);
            assert_int_equal(a->nodes, b->nodes);
        }
        fifteen_solution_free(a);
        fifteen_solution_free(b);
    }
    fifteen_context_free(other);
}

static void compare_with_portable(const char *kernel)
{
    fifteen_context *vector = context_with(kernel, 1);
    if (!vector)
        skip();
    fifteen_context *portable = context_with("portable", 1);
    compare_with(portable, vector, true);
    fifteen_context_free(portable);
}

static void avx2_visits_the_nodes_that_portable_does(void **state)
{
    (void)state;
    compare_with_portable("avx2");
}

static void avx512_visits_the_nodes_that_portable_does(void **state)
{
    (void)state;
    compare_with_portable("avx512");
}

static void threads_sharing_a_board_find_the_same_length(void **state)
{
    compare_with(*state, context_with(NULL, 3), false);
}

static void pausing_changes_neither_moves_nor_nodes(void **state)
{
    fifteen_board *board = board_of(*state, "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15");
    fifteen_board *goal = named_goal(*state, (struct grid){4, 4}, "first");
    fifteen_solution *whole = solved(board, goal, (fifteen_solve_options){.tables = "none"});

    struct problem problem;
    struct optimal optimal;
    struct budget budget;
    struct scratch scratch = {0};
    fifteen_solution *pieced = solution_create(*state);
    assert_ok(problem_create(&problem, board, goal, FIFTEEN_METRIC_STM));
    assert_true(problem_prepare_search(&problem));
    assert_ok(budget_start(&budget, *state, NULL));
    assert_ok(
        optimal_start(&optimal, &problem, &(fifteen_solve_options){.tables = "none"}, pieced));
    struct optimal_run run = {.budget = &budget, .threads = 1, .scratches = &scratch};
    unsigned runs = 0;
    for (; optimal_run(&optimal, run) == FIFTEEN_TIME_LIMIT; run.max_nodes += 5000)
        runs++;
    assert_true(optimal.is_finished);
    assert_true(runs > 3);
    assert_same_moves(whole, pieced);
    assert_int_equal(whole->nodes, pieced->nodes);

    optimal_free(&optimal);
    scratch_free(&scratch);
    problem_free(&problem);
    fifteen_solution_free(whole);
    fifteen_solution_free(pieced);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

enum { BATCH_SIZE = 40 };

struct hearing {
    fifteen_context *context;
    const fifteen_task *tasks;
    fifteen_status statuses[BATCH_SIZE];
    uint64_t lengths[BATCH_SIZE];
    size_t heard;
    size_t last; /* After which to end the batch. */
};

static bool hear(void *user, size_t index, fifteen_status status, const fifteen_solution *solution)
{
    struct hearing *hearing = user;
    assert_int_equal(index, hearing->heard++);
    assert_int_equal(status, hearing->statuses[index]);
    if (status == FIFTEEN_OK) {
        assert_int_equal(solution_length(solution), hearing->lengths[index]);
        assert_solves(hearing->tasks[index].board, hearing->tasks[index].goal, solution->sequences);
    } else {
        assert_non_null(strstr(fifteen_context_error(hearing->context), "cannot reach"));
    }
    return index != hearing->last;
}

static void a_mixed_batch_gives_what_single_calls_do(void **state)
{
    (void)state;
    static const struct grid grids[] = {{3, 3}, {3, 4}, {3, 3}, {2, 3}, {5, 2}};
    fifteen_task tasks[BATCH_SIZE];
    struct hearing hearing = {.context = context_with(NULL, 3), .tasks = tasks, .last = SIZE_MAX};
    struct random random = {3};
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        struct grid grid = grids[i % COUNT(grids)];
        tasks[i].board = shuffled_board(hearing.context, grid, &random);
        tasks[i].goal = named_goal(hearing.context, grid, fifteen_goal_name(i % 3));
        fifteen_solution *solution;
        hearing.statuses[i] = fifteen_solve(tasks[i].board, tasks[i].goal, NULL, NULL, &solution);
        hearing.lengths[i] = solution ? solution_length(solution) : 0;
        fifteen_solution_free(solution);
    }
    assert_ok(fifteen_solve_batch(tasks, BATCH_SIZE, NULL, NULL, hear, &hearing));
    assert_int_equal(hearing.heard, BATCH_SIZE);

    hearing.heard = 0;
    hearing.last = 7;
    assert_int_equal(fifteen_solve_batch(tasks, BATCH_SIZE, NULL, NULL, hear, &hearing),
                     FIFTEEN_CANCELLED);
    assert_int_equal(hearing.heard, 8);
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        fifteen_board_free((fifteen_board *)tasks[i].board);
        fifteen_board_free((fifteen_board *)tasks[i].goal);
    }
    fifteen_context_free(hearing.context);
}

/* Expects a search that was cut short to give a true bound, and moves that work. */
static void assert_stops(fifteen_context *context, fifteen_solve_options options,
                         fifteen_limits limits, fifteen_status expected)
{
    fifteen_board *board = board_of(context, hard_board);
    fifteen_board *goal = named_goal(context, (struct grid){4, 4}, "last");
    fifteen_solution *solution;
    options.struct_size = sizeof options;
    limits.struct_size = sizeof limits;
    assert_int_equal(fifteen_solve(board, goal, &options, &limits, &solution), expected);
    assert_in_range(fifteen_solution_lower_bound(solution), 40, HARD_LENGTH);
    assert_solves(board, goal, fifteen_solution_moves(solution, 0));
    if (expected == FIFTEEN_CANCELLED && fifteen_solution_nodes(solution) > 1 << 20)
        assert_in_range(solution_length(solution), HARD_LENGTH, HARD_LENGTH * 5 / 4);
    fifteen_solution_free(solution);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

static bool stop_when_counted_out(void *user)
{
    return atomic_fetch_sub((atomic_int *)user, 1) <= 0;
}

static void cancelling_at_any_moment_leaves_a_true_bound(void **state)
{
    (void)state;
    fifteen_context *context = context_with(NULL, 2);
    for (int polls = 0; polls < 2000; polls = 4 * polls + 1) {
        atomic_int left = polls;
        assert_stops(context, (fifteen_solve_options){0},
                     (fifteen_limits){.should_stop = stop_when_counted_out, .user = &left},
                     FIFTEEN_CANCELLED);
    }
    fifteen_context_free(context);
}

static void limits_fail_only_a_demand_for_the_shortest(void **state)
{
    fifteen_solve_options demand = {.optimal = true, .tables = "7-8"};
    assert_stops(*state, demand, (fifteen_limits){.memory = 100000000}, FIFTEEN_MEMORY_LIMIT);
    demand.tables = NULL;
    assert_stops(*state, demand, (fifteen_limits){.seconds = 0.001}, FIFTEEN_TIME_LIMIT);
    assert_stops(*state, (fifteen_solve_options){0}, (fifteen_limits){.seconds = 0.001},
                 FIFTEEN_OK);
    demand.effort = 1;
    assert_stops(*state, demand, (fifteen_limits){0}, FIFTEEN_TIME_LIMIT);
}

static void too_little_memory_for_tables_still_gives_the_shortest(void **state)
{
    (void)state;
    fifteen_context *context = context_with(NULL, 1);
    fifteen_board *board = board_of(context, "8 6 7/2 5 4/3 0 1");
    fifteen_limits limits = {.struct_size = sizeof limits, .memory = 100000};
    fifteen_solution *solution;
    assert_ok(fifteen_solve(board, NULL, NULL, &limits, &solution));
    assert_string_equal(fifteen_solution_tables(solution), "none");
    assert_true(fifteen_solution_optimal(solution));
    assert_int_equal(solution_length(solution), 31);
    fifteen_solution_free(solution);
    fifteen_board_free(board);
    fifteen_context_free(context);
}

static void a_large_board_of_middling_length_is_proved_unasked(void **state)
{
    fifteen_board *board =
        board_of(*state, "6 1 2 5 3/12 7 9 8 4/13 15 0 10 14/16 17 11 18 24/21 22 20 23 19");
    fifteen_board *goal = named_goal(*state, (struct grid){5, 5}, "last");
    fifteen_solution *solution = solved(board, goal, (fifteen_solve_options){.effort = 4});
    assert_true(fifteen_solution_optimal(solution));
    assert_int_equal(solution_length(solution), 48);
    fifteen_solution_free(solution);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

/* A change to the order or number of nodes must be made on purpose, as benchmarks compare them. */
static void the_node_count_of_a_known_board_stays_put(void **state)
{
    fifteen_board *board = board_of(*state, fair_board);
    fifteen_board *goal = named_goal(*state, (struct grid){4, 4}, "last");
    fifteen_solution *solution = solved(board, goal, (fifteen_solve_options){.tables = "6-6-3"});
    assert_int_equal(solution_length(solution), FAIR_LENGTH);
    assert_int_equal(fifteen_solution_nodes(solution), 34568);
    fifteen_solution_free(solution);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

static void a_failed_allocation_gives_an_error_or_the_best_so_far(void **state)
{
    (void)state;
    struct ration ration = {0};
    for (long allowed = 0; ration.until_failure < 0 || allowed == 0; allowed++) {
        fifteen_context *context = rationed_context(&ration);
        fifteen_board *board = board_of(context, "0 1 2/3 4 5/6 7 8");
        fifteen_board *goal = named_goal(context, (struct grid){3, 3}, "last");
        fifteen_solve_options options = {.struct_size = sizeof options, .all = true};
        fifteen_solution *solution;
        ration.until_failure = allowed;
        fifteen_status status = fifteen_solve(board, NULL, &options, NULL, &solution);
        if (status == FIFTEEN_OK) {
            assert_int_equal(solution_length(solution), 22);
        } else if (status == FIFTEEN_MEMORY_LIMIT) {
            assert_solves(board, goal, fifteen_solution_moves(solution, 0));
            assert_true(fifteen_solution_lower_bound(solution) <= 22);
        } else {
            assert_int_equal(status, FIFTEEN_NO_MEMORY);
            assert_null(solution);
        }
        fifteen_board_free(goal);
        fifteen_solution_free(solution);
        fifteen_board_free(board);
        fifteen_context_free(context);
        assert_int_equal(ration.live, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(avx2_visits_the_nodes_that_portable_does),
        cmocka_unit_test(avx512_visits_the_nodes_that_portable_does),
        cmocka_unit_test(threads_sharing_a_board_find_the_same_length),
        cmocka_unit_test(pausing_changes_neither_moves_nor_nodes),
        cmocka_unit_test(a_mixed_batch_gives_what_single_calls_do),
        cmocka_unit_test(cancelling_at_any_moment_leaves_a_true_bound),
        cmocka_unit_test(limits_fail_only_a_demand_for_the_shortest),
        cmocka_unit_test(too_little_memory_for_tables_still_gives_the_shortest),
        cmocka_unit_test(a_large_board_of_middling_length_is_proved_unasked),
        cmocka_unit_test(the_node_count_of_a_known_board_stays_put),
        cmocka_unit_test(a_failed_allocation_gives_an_error_or_the_best_so_far),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
