/* Short solutions on graphs too large for shortest ones, and what limits and failures do. */
#include "support/families.h"
#include "support/ration.h"
#include "support/solving.h"

#include "model/board.h"
#include "model/solution.h"
#include "shorten/cycles.h"

static const fifteen_limits no_limits;

static fifteen_solution *solve(struct pair pair, fifteen_solve_options options)
{
    fifteen_solution *solution;
    assert_ok(pair_solve(pair, options, no_limits, &solution));
    assert_int_equal(fifteen_solution_count(solution), 1);
    return solution;
}

static void every_family_is_solved_and_no_worse_than_by_construction(void **state)
{
    struct random random = {1};
    unsigned trials = thorough_run() ? 30 : 2;
    for (unsigned trial = 0; trial < trials * FAMILY_COUNT; trial += is_sanitized() ? 3 : 1) {
        uint32_t blanks = 1 + random_below(&random, 2) * random_below(&random, 12);
        uint32_t colours = random_below(&random, 2) * random_below(&random, 6);
        struct pair pair = pair_dealt(*state, trial % FAMILY_COUNT, 40, blanks, colours, &random);
        fifteen_solution *built =
            solve(pair, (fifteen_solve_options){.method = FIFTEEN_METHOD_GREEDY});
        fifteen_solution *best = solve(pair, (fifteen_solve_options){.effort = 1});
        assert_true(solution_length(best) <= solution_length(built));
        fifteen_solution_free(built);
        fifteen_solution_free(best);
        pair_free(pair);
    }
}

static void the_beam_brings_a_cube_near_its_bound(void **state)
{
    struct random random = {2};
    struct pair pair = pair_walked(*state, "3x3x3", 1, 1, 5000, &random);
    fifteen_solution *solution =
        solve(pair, (fifteen_solve_options){.method = FIFTEEN_METHOD_BEAM, .effort = 4});
    assert_true(solution_length(solution) * 10 <= fifteen_solution_lower_bound(solution) * 16);
    fifteen_solution_free(solution);
    pair_free(pair);
}

static void a_beam_that_holds_every_board_ends_with_a_shortest_solution(void **state)
{
    static const char *const puzzles[] = {"torus:3x2", "3x2", "2x2x2", "4x2"};
    struct random random = {9};
    for (uint32_t trial = 0; trial < 48; trial++) {
        struct pair pair = pair_walked(*state, puzzles[trial % 4], 2 + trial / 4 % 2,
                                       2 + trial / 8 % 2, 200, &random);
        fifteen_solution *shortest = solve(pair, (fifteen_solve_options){.optimal = true});
        fifteen_solution *found =
            solve(pair, (fifteen_solve_options){.method = FIFTEEN_METHOD_BEAM, .effort = 1000000});
        assert_int_equal(solution_length(found), solution_length(shortest));
        assert_in_range(found->nodes, 0, 1000000);
        fifteen_solution_free(shortest);
        fifteen_solution_free(found);
        pair_free(pair);
    }
}

static void an_effort_gives_the_same_whatever_the_threads_and_the_tables_kept(void **state)
{
    static const char *const puzzles[] = {"coiled", "3x3x3", "6x6"};
    enum { RUNS = 3 };
    fifteen_context *contexts[RUNS] = {*state, context_with(NULL, 3), *state};
    for (uint32_t i = 0; i < COUNT(puzzles); i++) {
        fifteen_solution *solutions[RUNS];
        for (size_t j = 0; j < RUNS; j++) {
            struct random random = {3};
            struct pair pair =
                pair_walked(contexts[j], puzzles[i], 1 + i, 1 + i / 2, 3000, &random);
            solutions[j] = solve(pair, (fifteen_solve_options){.effort = 1});
            pair_free(pair);
            size_t length = solution_length(solutions[0]);
            assert_int_equal(solution_length(solutions[j]), length);
            assert_int_equal(solutions[j]->nodes, solutions[0]->nodes);
            assert_memory_equal(solutions[j]->sequences->slides, solutions[0]->sequences->slides,
                                length * sizeof(struct slide));
        }
        for (size_t j = 0; j < RUNS; j++)
            fifteen_solution_free(solutions[j]);
    }
    fifteen_context_free(contexts[1]);
}

static bool stop_after_polls(void *user)
{
    long *polls = user;
    return --*polls < 0;
}

static void a_cancelled_call_keeps_a_solution(void **state)
{
    struct random random = {4};
    static const char *const puzzles[] = {"varikon:3", "4x4x4"};
    for (long most = 0; most < (is_sanitized() ? 300 : 3000); most = 2 * most + 1) {
        struct pair pair = pair_walked(*state, puzzles[most % 3 % 2], 1, 1, 20000, &random);
        long polls = most;
        fifteen_limits limits = {.should_stop = stop_after_polls, .user = &polls};
        fifteen_solution *solution;
        assert_int_equal(
            pair_solve(pair, (fifteen_solve_options){.effort = 10000}, limits, &solution),
            FIFTEEN_CANCELLED);
        assert_int_equal(fifteen_solution_count(solution), 1);
        fifteen_solution_free(solution);
        pair_free(pair);
    }
}

static void limits_fail_only_a_demand_for_the_shortest(void **state)
{
    struct random random = {5};
    struct pair pair = pair_walked(*state, "4x4x4", 2, 1, 20000, &random);
    const fifteen_limits limits[] = {{.seconds = 1e-6}, {.memory = 100}};
    const fifteen_status failures[] = {FIFTEEN_TIME_LIMIT, FIFTEEN_MEMORY_LIMIT};
    for (size_t i = 0; i < 2 * COUNT(limits); i++) {
        fifteen_solve_options options = {.optimal = i % 2};
        fifteen_solution *solution;
        assert_int_equal(pair_solve(pair, options, limits[i / 2], &solution),
                         options.optimal ? failures[i / 2] : FIFTEEN_OK);
        assert_int_equal(fifteen_solution_count(solution), 1);
        assert_false(fifteen_solution_optimal(solution));
        fifteen_solution_free(solution);
    }
    pair_free(pair);
}

static void detours_are_cut(void **state)
{
    struct random random = {6};
    struct pair pair = pair_walked(*state, "3x3", 3, 1, 0, &random);
    struct graph_problem layout;
    assert_ok(graph_problem_of(pair.board, pair.goal, &layout));
    /* Tile 4 steps out and back while tile 6 moves for good. */
    static const struct slide walk[] = {{3, 6}, {5, 8}, {6, 7}, {7, 6}, {6, 3}};
    fifteen_moves moves = {.context = *state};
    for (size_t i = 0; i < COUNT(walk); i++)
        moves_push_slide(&moves, walk[i]);
    remove_graph_cycles(&layout, &moves);
    assert_int_equal(moves.length, 1);
    assert_memory_equal(moves.slides, &walk[1], sizeof *walk);
    moves_clear(&moves);
    pair_free(pair);
}

static void cut_walks_end_where_they_did(void **state)
{
    struct random random = {7};
    for (uint32_t trial = 0; trial < 300; trial++) {
        struct pair pair = pair_walked(*state, "3x3", 1 + trial % 7, 1 + trial % 3, 0, &random);
        struct graph_problem layout;
        assert_ok(graph_problem_of(pair.board, pair.goal, &layout));
        uint32_t *end = pair.goal->tiles;
        fifteen_moves moves = {.context = *state};
        while (moves.length < 200) {
            struct slide slide = {random_below(&random, 9), random_below(&random, 9)};
            if (end[slide.from] && !end[slide.to] &&
                graph_has_edge(layout.graph, slide.from, slide.to)) {
                slide_play(slide, end);
                moves_push_slide(&moves, slide);
            }
        }
        remove_graph_cycles(&layout, &moves);
        assert_true(moves.length < 200);
        for (size_t i = 0; i < moves.length; i++) {
            uint32_t *tiles = pair.board->tiles;
            assert_true(tiles[moves.slides[i].from] && !tiles[moves.slides[i].to]);
            slide_play(moves.slides[i], tiles);
        }
        assert_memory_equal(pair.board->tiles, end, 9 * sizeof *end);
        moves_clear(&moves);
        pair_free(pair);
    }
}

/* Fails each allocation in turn, or in a long run a sample of them, until the call needs no more.
 */
static void fail_allocations(const char *puzzle, uint32_t blanks, unsigned moves,
                             fifteen_solve_options options)
{
    long dense = thorough_run() ? 1000 : is_sanitized() ? 30 : 100;
    bool has_failed = true;
    for (long allowed = 0; has_failed; allowed += 1 + allowed / dense * (allowed / 8)) {
        struct ration ration = {.until_failure = -1};
        fifteen_context_options settings = {
            .struct_size = sizeof settings, .threads = 1, .reallocate = rationed, .user = &ration};
        fifteen_context *context;
        assert_ok(fifteen_context_create(&settings, &context));
        struct random random = {8};
        struct pair pair = pair_walked(context, puzzle, blanks, 1, moves, &random);
        ration.until_failure = allowed;
        fifteen_solution *solution;
        fifteen_status status = pair_solve(pair, options, no_limits, &solution);
        has_failed = ration.until_failure < 0;
        if (status == FIFTEEN_MEMORY_LIMIT) {
            assert_true(options.all && solution->count > 0);
        } else if (status != FIFTEEN_OK) {
            assert_int_equal(status, FIFTEEN_NO_MEMORY);
            assert_string_equal(fifteen_context_error(context), "out of memory");
            assert_null(solution);
        }
        fifteen_solution_free(solution);
        pair_free(pair);
        fifteen_context_free(context);
        assert_int_equal(ration.live, 0);
    }
}

static void failed_allocations_leak_nothing(void **state)
{
    (void)state;
    fail_allocations("petersen", 1, 1000, (fifteen_solve_options){0});
    fail_allocations("3x3", 2, 30, (fifteen_solve_options){.all = true});
    fail_allocations("3x3", 2, 30, (fifteen_solve_options){.all = true, .tables = "graph-2"});
    fail_allocations("3x3x3", 2, 1000, (fifteen_solve_options){.effort = 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_family_is_solved_and_no_worse_than_by_construction),
        cmocka_unit_test(the_beam_brings_a_cube_near_its_bound),
        cmocka_unit_test(a_beam_that_holds_every_board_ends_with_a_shortest_solution),
        cmocka_unit_test(an_effort_gives_the_same_whatever_the_threads_and_the_tables_kept),
        cmocka_unit_test(a_cancelled_call_keeps_a_solution),
        cmocka_unit_test(limits_fail_only_a_demand_for_the_shortest),
        cmocka_unit_test(detours_are_cut),
        cmocka_unit_test(cut_walks_end_where_they_did),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
