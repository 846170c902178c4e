/* The solver and its tables, while each request for memory or a thread is refused in turn. */
#include "support/shortage.h"
#include "support/system.h"

#include "bae/bae.h"
#include "base/context.h"
#include "model/board.h"
#include "model/solution.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EIGHT "4 1 3/7 2 6/0 5 8"

static void assert_replays(struct pair pair, const fifteen_solution *solution)
{
    const fifteen_moves *moves = fifteen_solution_moves(solution, 0);
    fifteen_board *played;
    assert_ok(fifteen_board_copy(pair.board, &played));
    assert_ok(
        fifteen_board_play(played, moves, 0, fifteen_moves_length(moves, FIFTEEN_METRIC_STM)));
    assert_true(fifteen_board_meets(played, pair.goal));
    fifteen_board_free(played);
}

/* A search that runs out of memory gives the best solution so far. That must be right, but it is no
 * final answer, so it counts as the refusal and the call is made again. */
static fifteen_status retry_after_best_so_far(struct pair pair, fifteen_solution **solution)
{
    assert_replays(pair, *solution);
    fifteen_solution_free(*solution);
    *solution = NULL;
    return FAIL_NO_MEMORY(board_context(pair.board));
}

static fifteen_status solve_wholly(struct pair pair, const fifteen_solve_options *options,
                                   fifteen_solution **solution)
{
    fifteen_status status = fifteen_solve(pair.board, pair.goal, options, NULL, solution);
    bool is_cut_short = status == FIFTEEN_MEMORY_LIMIT ||
                        (status == FIFTEEN_OK && options->method <= FIFTEEN_METHOD_MANHATTAN &&
                         !fifteen_solution_optimal(*solution));
    return is_cut_short ? retry_after_best_so_far(pair, solution) : status;
}

static fifteen_solution *solve_by(struct pair pair, fifteen_solve_options options)
{
    fifteen_solution *solution;
    options.struct_size = sizeof options;
    RETRY(solve_wholly(pair, &options, &solution));
    assert_replays(pair, solution);
    return solution;
}

static void solve_and_observe(fifteen_context *context, const char *text,
                              fifteen_solve_options options)
{
    struct pair pair = read_pair(context, text);
    fifteen_solution *solution = solve_by(pair, options);
    observe_number(fifteen_solution_count(solution));
    observe_moves(fifteen_solution_moves(solution, 0));
    fifteen_solution_free(solution);
    free_pair(pair);
}

static void find_all(fifteen_context *context, const char *text)
{
    solve_and_observe(context, text, (fifteen_solve_options){.all = true});
}

static void find_shortest(fifteen_context *context, const char *text)
{
    solve_and_observe(context, text, (fifteen_solve_options){.optimal = true});
}

/* The solver would not need BAE* for a board that is small enough to repeat so often. */
static void find_by_bae(fifteen_context *context, const char *text)
{
    struct pair pair = read_pair(context, text);
    struct problem problem;
    struct budget budget;
    assert_ok(problem_create(&problem, pair.board, pair.goal, FIFTEEN_METRIC_STM));
    assert_true(problem_prepare_search(&problem));
    assert_ok(budget_start(&budget, context, NULL));
    fifteen_solution *solution = solution_create(context);
    RETRY(budget_set_error(&budget, bae_run(&problem, &budget, UINT64_MAX, solution)));
    assert_replays(pair, solution);
    observe_number(solution_length(solution));
    fifteen_solution_free(solution);
    problem_free(&problem);
    free_pair(pair);
}

static bool stop_at_zero(void *polls)
{
    return atomic_fetch_sub((atomic_int *)polls, 1) <= 0;
}

static fifteen_status search_briefly(struct pair pair, fifteen_solution **solution)
{
    atomic_int polls = 20;
    fifteen_status status = fifteen_solve(
        pair.board, pair.goal, SIZED(fifteen_solve_options, .method = FIFTEEN_METHOD_BEAM),
        SIZED(fifteen_limits, .seconds = 1000, .memory = 20000000, .should_stop = stop_at_zero,
              .user = &polls),
        solution);
    return status == FIFTEEN_OK ? retry_after_best_so_far(pair, solution) : status;
}

static void find_short(fifteen_context *context, const char *text)
{
    struct pair pair = read_pair(context, text);
    fifteen_solution *solution;
    RETRY_FOR(FIFTEEN_CANCELLED, search_briefly(pair, &solution));
    assert_replays(pair, solution);
    fifteen_solution_free(solution);
    free_pair(pair);
}

/* With no memory for tables, the search goes on without, and may find another shortest solution. */
static void solve_in_mtm(fifteen_context *context, const char *text)
{
    struct pair pair = read_pair(context, text);
    for (int is_named = 0; is_named <= 1; is_named++) {
        fifteen_solution *solution =
            solve_by(pair, (fifteen_solve_options){.metric = FIFTEEN_METRIC_MTM,
                                                   .tables = is_named ? "mtm-small" : NULL});
        observe_number(
            fifteen_moves_length(fifteen_solution_moves(solution, 0), FIFTEEN_METRIC_MTM));
        fifteen_solution_free(solution);
    }
    free_pair(pair);
}

/* The boards are too large to type, and get too little time to be searched in the usual way. */
static void solve_large(fifteen_context *context, const char *name)
{
    struct pair pair;
    fifteen_puzzle *puzzle;
    fifteen_scrambler *scrambler;
    assert_ok(fifteen_puzzle_create(context, name, &puzzle));
    assert_ok(fifteen_goal_create(puzzle, "last", 1, &pair.goal));
    assert_ok(fifteen_scrambler_create(pair.goal, NULL, &scrambler));
    assert_ok(fifteen_scrambler_deal(scrambler, 0, NULL, &pair.board, NULL));
    fifteen_solution *solution;
    RETRY(
        fifteen_solve(pair.board, NULL, NULL, SIZED(fifteen_limits, .seconds = 0.005), &solution));
    assert_replays(pair, solution);
    fifteen_solution_free(solution);
    fifteen_scrambler_free(scrambler);
    fifteen_puzzle_free(puzzle);
    free_pair(pair);
}

static void save_and_resume(fifteen_context *context, const char *text)
{
    struct scratch_directory scratch = scratch_create();
    char path[PATH_SIZE];
    assert_int_equal(path_join(path, scratch.path, "checkpoint"), 0);
    for (int run = 0; run < 2; run++)
        solve_and_observe(
            context, text,
            (fifteen_solve_options){.method = FIFTEEN_METHOD_MANHATTAN, .checkpoint = path});
    assert_int_equal(file_remove(path), 0);
    scratch_remove(&scratch);
}

static void construct(fifteen_context *context, const char *text)
{
    solve_and_observe(context, text, (fifteen_solve_options){.method = FIFTEEN_METHOD_GREEDY});
}

static void teach(fifteen_context *context, const char *text)
{
    struct pair pair = read_pair(context, text);
    for (fifteen_method method = FIFTEEN_METHOD_ROWS; method <= FIFTEEN_METHOD_CYCLES; method++) {
        fifteen_solution *solution = solve_by(pair, (fifteen_solve_options){.method = method});
        fifteen_lesson *lesson;
        RETRY(fifteen_lesson_create(solution, pair.board, NULL, &lesson));
        observe(fifteen_lesson_overview(lesson));
        for (size_t i = 0; fifteen_lesson_stage(lesson, i); i++)
            observe(fifteen_lesson_stage(lesson, i)->why);
        fifteen_lesson_free(lesson);
        fifteen_solution_free(solution);
    }
    free_pair(pair);
}

static void review_in(fifteen_context *context, const char *board, const char *text,
                      fifteen_metric metric)
{
    struct pair pair = read_pair(context, board);
    fifteen_moves *moves;
    fifteen_review *made;
    fifteen_notation notation = fifteen_board_notation(pair.board);
    RETRY(fifteen_moves_parse(context, text, strlen(text),
                              SIZED(fifteen_moves_options, .notation = notation), &moves));
    RETRY(fifteen_review_create(pair.board, moves,
                                SIZED(fifteen_review_options, .effort = 1, .metric = metric), NULL,
                                &made));
    observe_moves(fifteen_review_moves(made));
    fifteen_review_free(made);
    fifteen_moves_free(moves);
    free_pair(pair);
}

static void review(fifteen_context *context, const char *text)
{
    review_in(context, "1 2 3/4 5 6/7 8 0", text, FIFTEEN_METRIC_STM);
}

static void review_multi_tile_moves(fifteen_context *context, const char *board)
{
    review_in(context, board, "RLRDLURDLU", FIFTEEN_METRIC_MTM);
}

static void review_on_a_graph(fifteen_context *context, const char *text)
{
    review_in(context, "cycle:4:1 2 0 0", text, FIFTEEN_METRIC_STM);
}

struct batch {
    fifteen_status failure;
    uint64_t total_length;
};

static bool hear_result(void *user, size_t index, fifteen_status status,
                        const fifteen_solution *solution)
{
    struct batch *batch = user;
    (void)index;
    if (status == FIFTEEN_OK && !fifteen_solution_optimal(solution))
        batch->failure = FAIL_NO_MEMORY(solution->context);
    else if (status == FIFTEEN_OK)
        batch->total_length +=
            fifteen_moves_length(fifteen_solution_moves(solution, 0), FIFTEEN_METRIC_STM);
    else
        batch->failure = status;
    return true;
}

static fifteen_status solve_thrice(struct pair pair, struct batch *batch)
{
    fifteen_task tasks[] = {{pair.board, pair.goal}, {pair.goal, pair.board}, {pair.board, NULL}};
    *batch = (struct batch){0};
    fifteen_status status =
        fifteen_solve_batch(tasks, COUNT(tasks), NULL, NULL, hear_result, batch);
    return status == FIFTEEN_OK ? batch->failure : status;
}

static void solve_batch(fifteen_context *context, const char *text)
{
    struct pair pair = read_pair(context, text);
    struct batch batch;
    RETRY(solve_thrice(pair, &batch));
    observe_number(batch.total_length);
    free_pair(pair);
}

static void solving(void **state)
{
    (void)state;
    PLAY_EACH(find_all, 3, "8 6 7/2 5 4/3 0 1", "theta0:4 1 0 2 5 6 3", "2 1 3/4 0 0");
    PLAY_EACH(find_shortest, 3, EIGHT, "petersen:9 8 7 6 5 4 3 2 1 0");
    PLAY_EACH(construct, 1, EIGHT, "theta0:4 1 0 2 5 6 3", "cycle:4:2 3 1 0", "2 1 3/4 0 0",
              "graph:6:1-2-3-4-5,3-6:2 1 3 0 0 0", "2 3/1 4//5 6/7 0", "4 1 2/7 = 3/8 0 6");
    PLAY_EACH(find_short, 3, "2 3 1 4 5 6/7 8 9 10 11 12/13 14 15 16 17 0",
              "petersen:9 8 7 6 5 4 3 2 1 0");
    PLAY_EACH(find_by_bae, 3, "4 1 2/7 = 3/8 0 6");
    PLAY_EACH(solve_in_mtm, 3, "0 7 2 1/4 3 6 5");
    PLAY_EACH(save_and_resume, 3, EIGHT);
    PLAY_EACH(solve_batch, 3, EIGHT, "cycle:4:2 3 1 0");
    PLAY_EACH(teach, 1, EIGHT);
    PLAY_EACH(review, 3, "RLRDLURDLURRDD");
    PLAY_EACH(review_multi_tile_moves, 1, "1 2/3 0",
              "{\"board\": \"1 2/2 0\", \"goal\": \"1 2/2 0\"}");
    PLAY_EACH(review_on_a_graph, 1, "2-3 3-2 2-3 3-4 1-2 4-1 2-3 1-2 3-4");
}

/* The text is a goal, a semicolon, and the tiles of it that matter. */
static void use_partial_goal(fifteen_context *context, const char *text)
{
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, ";"), text);
    fifteen_reader_options options = {sizeof options, .goal = name, .only = strchr(text, ';') + 1};
    struct pair pair;
    RETRY(fifteen_board_parse(context, strchr(name, 'A') ? "BCA/ED_" : "2 1 3/4 5 0", &options,
                              &pair.board, &pair.goal));
    fifteen_board *whole;
    fifteen_board *partial;
    RETRY(fifteen_goal_parse(fifteen_board_puzzle(pair.board), name, 1, &whole));
    RETRY(fifteen_goal_restrict(whole, options.only, &partial));
    observe_board(partial);
    fifteen_verdict *verdict;
    RETRY(fifteen_check(pair.board, partial, &verdict));
    observe(fifteen_verdict_reason(verdict));
    fifteen_game *game;
    RETRY(fifteen_game_deal(partial, FIFTEEN_LEVEL_HARD, 1, &game));
    observe_board(fifteen_game_view(game)->board);
    fifteen_picture *picture;
    RETRY(fifteen_picture_create(pair.board, partial, NULL, &picture));
    fifteen_picture_free(picture);
    fifteen_game_free(game);
    fifteen_verdict_free(verdict);
    fifteen_board_free(partial);
    fifteen_board_free(whole);
    free_pair(pair);
}

static void search_with_partial_tables(fifteen_context *context, const char *text)
{
    solve_and_observe(context, text, (fifteen_solve_options){.tables = "partial-1", .all = true});
}

static void solving_for_partial_goals(void **state)
{
    (void)state;
    PLAY_EACH(use_partial_goal, 1, "last;1-4", "columns;1,2", "ABC/DE_;A-B");
    PLAY_EACH(find_all, 1, "for-goal(rows) 4 1 3/2 0 5",
              "for-goal(1 1 2 3/4 5 6 0) 1 2 0 3/4 1 5 6");
    PLAY_EACH(search_with_partial_tables, 1, "* 2 */1 0 *");
    PLAY_EACH(find_short, 1, "for-goal(columns) 2 3 1 4 5 6/7 8 9 10 11 12/13 14 15 16 17 0");
}

static void solving_large_boards(void **state)
{
    (void)state;
    if (!getenv("FIFTEEN_THOROUGH"))
        skip();
    PLAY_EACH(find_all, 1, "1 2 3 4/5 0 7 8/* 6 * *");
    PLAY_EACH(solve_large, 1, "20x20", "graph:1025:1-2-3-4-1025-1");
}

static void count_sound(void *user, const fifteen_table_info *table)
{
    assert_int_not_equal(table->state, FIFTEEN_TABLE_DAMAGED);
    *(bool *)user = true;
}

static void keep_tables(fifteen_context *context, const char *text)
{
    struct pair pair = read_pair(context, text);
    const char *name;
    bool seen[3] = {false};
    RETRY(fifteen_tables_build(pair.goal, NULL, NULL, &name));
    RETRY(fifteen_tables_list(context, NULL, count_sound, &seen[0]));
    RETRY(fifteen_tables_verify(context, NULL, NULL, count_sound, &seen[1]));
    solve_and_observe(context, text, (fifteen_solve_options){.tables = name});
    RETRY(fifteen_tables_remove(context, NULL, count_sound, &seen[2]));
    assert_true(seen[0] && seen[1] && seen[2]);
    free_pair(pair);
}

static void keeping_tables(void **state)
{
    (void)state;
    assert_survives_shortages((struct scenario){keep_tables, "0 7 2 1/4 3 6 5", .has_cache = true});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solving),
        cmocka_unit_test(solving_for_partial_goals),
        cmocka_unit_test(solving_large_boards),
        cmocka_unit_test(keeping_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
