/* However a search is divided, stopped and resumed, it ends with the same answer. */
#include "support/ration.h"
#include "support/solving.h"
#include "support/system.h"

#include "heuristics/zpdb/zpdb.h"
#include "ida/units.h"
#include "platform/files.h"
#include "solve/job.h"
#include "solve/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const fair_board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
static const char *const small_board = "8 6 7/2 5 4/3 0 1";

static bool stop_when_counted_out(void *user)
{
    return --*(int *)user < 0;
}

/* Each run is stopped a little later than the last, and takes the next of the tables in turn. */
static fifteen_solution *solved_in_pieces(const fifteen_board *board, fifteen_solve_options options,
                                          const char *const tables[2])
{
    char path[PATH_SIZE];
    struct scratch_directory scratch = scratch_create();
    assert_int_equal(path_join(path, scratch.path, "checkpoint"), 0);
    options.struct_size = sizeof options;
    options.checkpoint = path;
    fifteen_solution *solution = NULL;
    int runs = 0;
    for (fifteen_status status = FIFTEEN_CANCELLED; status != FIFTEEN_OK; runs++) {
        uint64_t bound = solution ? solution->lower_bound : 0;
        fifteen_solution_free(solution);
        int polls = runs;
        fifteen_limits limits = {
            .struct_size = sizeof limits, .should_stop = stop_when_counted_out, .user = &polls};
        options.tables = tables[runs % 2];
        status = fifteen_solve(board, NULL, &options, &limits, &solution);
        assert_true(status == FIFTEEN_OK || status == FIFTEEN_CANCELLED);
        assert_true(solution->lower_bound >= bound);
    }
    assert_true(runs > 3);
    assert_int_equal(file_remove(path), 0);
    scratch_remove(&scratch);
    return solution;
}

static void a_resumed_search_repeats_one_that_ran_through(void **state)
{
    fifteen_board *board = board_of(*state, fair_board);
    fifteen_board *goal = named_goal(*state, (struct grid){4, 4}, "last");
    for (int all = 0; all < 2; all++) {
        fifteen_solve_options options = {.optimal = true, .all = all, .tables = "6-6-3"};
        fifteen_solution *whole = solved(board, goal, options);
        fifteen_solution *pieced =
            solved_in_pieces(board, options, (const char *[]){"6-6-3", "6-6-3"});
        assert_same_moves(whole, pieced);
        assert_int_equal(whole->nodes, pieced->nodes);
        fifteen_solution_free(pieced);

        pieced = solved_in_pieces(board, options, (const char *[]){"none", "6-6-3"});
        assert_int_equal(solution_length(pieced), solution_length(whole));
        assert_solves(board, goal, pieced->sequences);
        if (all)
            assert_same_moves(whole, pieced);
        fifteen_solution_free(pieced);
        fifteen_solution_free(whole);
    }
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

static void a_search_in_pushes_resumes_under_other_tables(void **state)
{
    fifteen_board *board = board_of(*state, small_board);
    fifteen_solve_options options = {
        .struct_size = sizeof options, .all = true, .metric = FIFTEEN_METRIC_MTM};
    fifteen_solution *whole;
    assert_ok(fifteen_solve(board, NULL, &options, NULL, &whole));
    fifteen_solution *pieced =
        solved_in_pieces(board, options, (const char *[]){"none", whole->tables});
    assert_same_moves(whole, pieced);
    fifteen_solution_free(pieced);
    fifteen_solution_free(whole);
    fifteen_board_free(board);
}

/* A job that a test may tamper with before it is finished. */
struct trial {
    struct solve_call call;
    struct job job;
    struct search *search;
};

static void trial_start(struct trial *trial, fifteen_task task, fifteen_solve_options options)
{
    options.struct_size = sizeof options;
    assert_ok(solve_call_start(&trial->call, board_context(task.board), &options, NULL));
    assert_ok(job_start(&trial->job, &trial->call, task));
    trial->search = &trial->job.optimal.search;
}

static fifteen_solution *trial_finish(struct trial *trial)
{
    assert_ok(job_finish(&trial->job, &trial->call, 0));
    fifteen_solution *solution = trial->job.solution;
    trial->job.solution = NULL;
    job_free(&trial->job);
    solve_call_free(&trial->call);
    return solution;
}

/* With no units to go by, the last bound begins as one, which outgrows its limit again and again.
 */
static void units_that_outgrow_their_limit_lose_no_solution(void **state)
{
    (void)state;
    for (unsigned threads = 1; threads <= 3; threads += 2) {
        fifteen_context *context = context_with(NULL, threads);
        fifteen_task task = {board_of(context, "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"),
                             named_goal(context, (struct grid){4, 4}, "first")};
        fifteen_solve_options options = {.all = true, .tables = "none"};
        fifteen_solution *whole = solved(task.board, task.goal, options);
        struct trial trial;
        trial_start(&trial, task, options);
        trial.search->unit_limit = 1;
        search_resume(trial.search, &(struct work_units){0}, solution_length(whole), 0);
        assert_ok(job_finish(&trial.job, &trial.call, 0));
        assert_true(trial.search->units.count > 100);
        for (size_t i = 0; i < trial.search->units.count; i++)
            assert_true(trial.search->units.list[i].nodes <= KERNEL_POLL_NODES);
        fifteen_solution *shattered = trial_finish(&trial);
        assert_same_moves(whole, shattered);
        fifteen_solution_free(whole);
        fifteen_solution_free(shattered);
        fifteen_board_free((fifteen_board *)task.board);
        fifteen_board_free((fifteen_board *)task.goal);
        fifteen_context_free(context);
    }
}

/* A periodic save comes while the last iteration runs, before the search is marked as solved. */
static void solutions_from_done_units_are_saved_with_them(void **state)
{
    fifteen_task task = {board_of(*state, small_board),
                         named_goal(*state, (struct grid){3, 3}, "last")};
    fifteen_solve_options options = {.all = true, .tables = "none"};
    struct trial trial;
    struct text snapshot = {.context = *state};
    trial_start(&trial, task, options);
    assert_ok(job_finish(&trial.job, &trial.call, 0));
    trial.search->solved = false;
    snapshot_write(&snapshot, &trial.job, 0, false);
    fifteen_solution *whole = trial_finish(&trial);

    trial_start(&trial, task, options);
    assert_ok(snapshot_read((struct span){snapshot.bytes, snapshot.length}, &trial.job));
    assert_true(trial.search->units.count > 0);
    fifteen_solution *resumed = trial_finish(&trial);
    assert_same_moves(whole, resumed);
    fifteen_text_free(*state, snapshot.bytes);
    fifteen_solution_free(whole);
    fifteen_solution_free(resumed);
    fifteen_board_free((fifteen_board *)task.board);
    fifteen_board_free((fifteen_board *)task.goal);
}

static void a_run_with_no_room_for_tables_keeps_the_work_from_the_goal(void **state)
{
    (void)state;
    fifteen_context *context = context_with(NULL, 1);
    fifteen_board *goal = named_goal(context, (struct grid){5, 5}, "last");
    fifteen_board *board = walked_board(goal, 30, &(struct random){3});
    struct trial trial;
    trial_start(&trial, (fifteen_task){board, goal}, (fifteen_solve_options){.optimal = true});
    trial.call.budget.limits.memory = 1 << 20;
    struct work_units units = {0};
    assert_true(units_append(
        &units, context, (struct work_unit){.path = {AT_GOAL}, .length = 1, .state = UNIT_DONE}));
    search_resume(trial.search, &units, 2, UINT64_C(1) << 40);
    assert_int_equal(
        optimal_run(&trial.job.optimal, (struct optimal_run){.budget = &trial.call.budget,
                                                             .threads = 1,
                                                             .max_nodes = UINT64_MAX}),
        FIFTEEN_MEMORY_LIMIT);
    assert_true(search_has_work_from_goal(trial.search));
    job_free(&trial.job);
    solve_call_free(&trial.call);
    fifteen_board_free(board);
    fifteen_board_free(goal);
    fifteen_context_free(context);
}

static void any_list_of_units_is_mended(void **state)
{
    fifteen_task task = {board_of(*state, small_board),
                         named_goal(*state, (struct grid){3, 3}, "last")};
    fifteen_solve_options options = {.all = true, .tables = "none"};
    fifteen_solution *whole = solved(task.board, task.goal, options);
    struct random random = {1};
    for (unsigned round = 0; round < 12; round++) {
        struct work_units units = {0};
        for (unsigned i = 0; i < round * round * 4; i++) {
            struct work_unit unit = {.length =
                                         (uint8_t)(1 + random_below(&random, MAX_UNIT_MOVES))};
            for (unsigned step = 0; step < unit.length; step++)
                unit.path[step] = (uint8_t)random_below(&random, DIRECTIONS + 1);
            assert_true(units_append(&units, *state, unit));
        }
        struct trial trial;
        trial_start(&trial, task, options);
        search_resume(trial.search, &units, solution_length(whole) - round, 0);
        fifteen_solution *mended = trial_finish(&trial);
        assert_same_moves(whole, mended);
        fifteen_solution_free(mended);
    }
    fifteen_solution_free(whole);
    fifteen_board_free((fifteen_board *)task.board);
    fifteen_board_free((fifteen_board *)task.goal);
}

/* Units that are all done, but for the one that these moves begin with. */
static struct work_units all_done_but(fifteen_context *context, const fifteen_moves *moves)
{
    struct work_units units = {0};
    struct work_unit stem = {0};
    for (; stem.length < moves->length && stem.length < MAX_UNIT_MOVES; stem.length++) {
        struct work_unit aside = stem;
        aside.length++;
        aside.state = UNIT_DONE;
        for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
            aside.path[stem.length] = (uint8_t)direction;
            if (direction != moves->steps[stem.length])
                assert_true(units_append(&units, context, aside));
        }
        stem.path[stem.length] = moves->steps[stem.length];
    }
    return units;
}

/* This is why a unit that is done stays so when the tables change. */
static void no_tables_prune_the_first_shortest_solution(void **state)
{
    static const struct grid grids[] = {{3, 3}, {2, 5}, {3, 4}, {4, 4}};
    struct random random = {2};
    for (unsigned round = 0; round < 60; round++) {
        struct grid grid = grids[round % COUNT(grids)];
        fifteen_board *goal = named_goal(*state, grid, "first"); /* Which no frame turns. */
        fifteen_board *board = walked_board(goal, 40, &random);
        fifteen_solve_options options = {.all = true, .tables = zpdb_spec_for(grid, 0)->name};
        fifteen_solution *all = solved(board, goal, options);
        options.all = false;
        struct trial trial;
        trial_start(&trial, (fifteen_task){board, goal}, options);
        struct work_units units = all_done_but(*state, all->sequences);
        search_resume(trial.search, &units, solution_length(all), 0);
        fifteen_solution *first = trial_finish(&trial);
        assert_int_equal(solution_length(first), solution_length(all));
        fifteen_solution_free(first);
        fifteen_solution_free(all);
        fifteen_board_free(board);
        fifteen_board_free(goal);
    }
}

static void a_forecast_weighs_units_by_their_size(void **state)
{
    (void)state;
    struct work_unit list[] = {{.weight = 900}, {.weight = 50}, {.weight = 50}};
    struct work_units units = {list, COUNT(list), COUNT(list)};
    struct eta eta = eta_for(&units, 6);
    assert_int_equal(eta_nodes_left(&eta), 6000);
    list[0].state = UNIT_DONE;
    list[0].nodes = 5400;
    eta = eta_for(&units, 6);
    assert_int_equal(eta_nodes_left(&eta), 600);
    list[0].nodes = 9000;
    eta = eta_for(&units, 6);
    assert_in_range(eta_nodes_left(&eta), 900, 999);
}

static void a_failed_allocation_never_spoils_the_file(void **state)
{
    (void)state;
    char path[PATH_SIZE];
    struct scratch_directory scratch = scratch_create();
    assert_int_equal(path_join(path, scratch.path, "checkpoint"), 0);
    fifteen_solve_options options = {
        .struct_size = sizeof options, .all = true, .tables = "none", .checkpoint = path};
    struct ration ration = {0};
    for (long allowed = 0; ration.until_failure < 0 || allowed == 0; allowed++) {
        fifteen_context *context = rationed_context(&ration);
        fifteen_board *board = board_of(context, "0 1 2/3 4 5/6 7 8");
        int polls = 5;
        fifteen_limits limits = {
            .struct_size = sizeof limits, .should_stop = stop_when_counted_out, .user = &polls};
        fifteen_solution *solution;
        ration.until_failure = allowed;
        for (int run = 0; run < 3; run++) {
            fifteen_status status =
                fifteen_solve(board, NULL, &options, run == 0 ? &limits : NULL, &solution);
            if (status == FIFTEEN_OK)
                assert_int_equal(solution_length(solution), 22);
            else
                assert_true(status == FIFTEEN_NO_MEMORY || status == FIFTEEN_MEMORY_LIMIT ||
                            (run == 0 && polls < 0));
            fifteen_solution_free(solution);
        }
        assert_int_equal(file_remove(path), 0);
        fifteen_board_free(board);
        fifteen_context_free(context);
        assert_int_equal(ration.live, 0);
    }
    scratch_remove(&scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_search_repeats_one_that_ran_through),
        cmocka_unit_test(a_search_in_pushes_resumes_under_other_tables),
        cmocka_unit_test(units_that_outgrow_their_limit_lose_no_solution),
        cmocka_unit_test(solutions_from_done_units_are_saved_with_them),
        cmocka_unit_test(a_run_with_no_room_for_tables_keeps_the_work_from_the_goal),
        cmocka_unit_test(any_list_of_units_is_mended),
        cmocka_unit_test(no_tables_prune_the_first_shortest_solution),
        cmocka_unit_test(a_forecast_weighs_units_by_their_size),
        cmocka_unit_test(a_failed_allocation_never_spoils_the_file),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
