/* Both ways of taking a census, against brute force. */
#include "support/brute_force.h"
#include "support/families.h"
#include "support/ration.h"
#include "support/solving.h"

#include "bfs/census/census.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

typedef fifteen_status (*method)(struct census_run *run);

static void assert_matches(const fifteen_board *goal, method count, const struct explored *explored)
{
    struct census_run run;
    assert_ok(census_run_create(goal, explored->metric, NULL, &run));
    assert_ok(count(&run));
    fifteen_census *census = run.census;
    assert_int_equal(fifteen_census_states(census), explored->count);
    assert_int_equal(fifteen_census_farthest(census), explored->farthest);
    assert_memory_equal(fifteen_census_depths(census), explored->depths,
                        (explored->farthest + 1) * sizeof(uint64_t));

    size_t farthest = explored->depths[explored->farthest];
    assert_int_equal(census->antipode_count, farthest < MAX_ANTIPODES ? farthest : MAX_ANTIPODES);
    for (size_t i = 0; i < census->antipode_count; i++) {
        uint64_t board = pack_board(census->antipodes[i]->tiles, run.graph->cells);
        size_t place = explored->count - farthest;
        while (place < explored->count && explored->boards[place] != board)
            place++;
        assert_true(place < explored->count);
        assert_true(i == 0 || !fifteen_board_equal(census->antipodes[i - 1], census->antipodes[i]));
    }
    fifteen_census_free(census);
    census_run_free(&run);
}

/* Returns false if there are too many boards to try. */
static bool assert_both_match(const fifteen_board *goal, fifteen_metric metric, double most_boards)
{
    struct census_run run;
    assert_ok(census_run_create(goal, metric, NULL, &run));
    double boards = exp(run.states_log) + 1;
    bool fits = boards <= most_boards && census_dense_bytes(&run) < 2e7;
    fifteen_census_free(run.census);
    census_run_free(&run);
    if (!fits)
        return false;
    struct explored explored = explored_create((size_t)boards);
    explored.metric = metric;
    explore_from(&explored, goal->puzzle, pack_board(goal->tiles, goal->puzzle->cell_count));
    assert_matches(goal, census_dense_count, &explored);
    assert_matches(goal, census_sparse_count, &explored);
    explored_free(&explored);
    return true;
}

static fifteen_board *random_goal(fifteen_context *context, struct random *random)
{
    struct graph graph = family_graph(context, random_below(random, FAMILY_COUNT),
                                      8 + random_below(random, 5), random);
    uint32_t ends[2 * EXPLORED_CELLS * EXPLORED_CELLS];
    size_t count = 0;
    for (uint32_t cell = 0; cell < graph.cells; cell++) {
        for (uint32_t i = graph.first[cell]; i < graph.first[cell + 1]; i++) {
            ends[count++] = cell;
            ends[count++] = graph.neighbours[i];
        }
    }
    uint32_t tiles[EXPLORED_CELLS];
    uint32_t blanks = random_below(random, 2) ? 1 : random_below(random, graph.cells + 1);
    deal_tiles(tiles, graph.cells, blanks, random_below(random, 2) * random_below(random, 7),
               random);
    fifteen_puzzle *puzzle;
    fifteen_board *goal;
    assert_ok(fifteen_puzzle_from_edges(context, graph.cells, ends, count / 2, &puzzle));
    assert_ok(fifteen_board_create(puzzle, tiles, graph.cells, &goal));
    fifteen_puzzle_free(puzzle);
    graph_free(context, &graph);
    return goal;
}

static void random_puzzles_match_brute_force(void **state)
{
    (void)state;
    fifteen_context *context = context_with(NULL, 3);
    struct random random = {9};
    int rounds = is_sanitized() ? 12 : 150;
    for (int left = thorough_run() ? 1500 : rounds; left > 0;) {
        fifteen_board *goal = random_goal(context, &random);
        left -= assert_both_match(goal, FIFTEEN_METRIC_STM, thorough_run() ? 400000 : 20000);
        fifteen_board_free(goal);
    }
    fifteen_context_free(context);
}

static void multi_tile_moves_match_brute_force(void **state)
{
    (void)state;
    static const char *const puzzles[] = {"7x1", "1x6", "2x2", "3x2",   "2x4",   "3x3",
                                          "5x2", "4x3", "4x4", "2x2x2", "3x2x2", "2x1x4"};
    fifteen_context *context = context_with(NULL, 3);
    struct random random = {4};
    for (int left = is_sanitized() ? 12 : 80; left > 0;) {
        fifteen_board *goal = goal_on(context, puzzles[random_below(&random, COUNT(puzzles))], 1);
        uint32_t cells = goal->puzzle->cell_count;
        uint32_t blanks = random_below(&random, 2) ? 1 : 1 + random_below(&random, cells);
        deal_tiles(goal->tiles, cells, blanks, random_below(&random, 5), &random);
        left -= assert_both_match(goal, FIFTEEN_METRIC_MTM, 30000);
        fifteen_board_free(goal);
    }
    /* Only a puzzle this large has outer tiles that pass each other. */
    fifteen_board *goal = goal_on(context, "3x3", 1);
    assert_true(assert_both_match(goal, FIFTEEN_METRIC_MTM, 200000));
    fifteen_board_free(goal);
    fifteen_context_free(context);
}

/* Its farthest boards are more than can be listed, and it has rows enough for several threads. */
static void a_complete_graph_matches_brute_force(void **state)
{
    (void)state;
    fifteen_context *context = context_with(NULL, 3);
    uint32_t ends[2 * 14 * 14];
    for (uint32_t i = 0; i < 14 * 14; i++) {
        ends[2 * i] = i / 14;
        ends[2 * i + 1] = i % 14;
    }
    fifteen_puzzle *puzzle;
    fifteen_board *goal;
    assert_ok(fifteen_puzzle_from_edges(context, 14, ends, 14 * 14, &puzzle));
    assert_ok(fifteen_board_create(puzzle, (const uint32_t[14]){1, 1, 1, 1, 1, 1, 2}, 14, &goal));
    assert_true(assert_both_match(goal, FIFTEEN_METRIC_STM, 1e5));
    fifteen_board_free(goal);
    assert_ok(fifteen_board_create(puzzle, (const uint32_t[14]){1, 1, 2, 2, 3}, 14, &goal));
    assert_true(assert_both_match(goal, FIFTEEN_METRIC_STM, 1e5));
    fifteen_board_free(goal);
    fifteen_puzzle_free(puzzle);
    fifteen_context_free(context);
}

static void named_puzzles_have_their_farthest_boards(void **state)
{
    static const struct {
        const char *puzzle;
        size_t blanks;
        uint64_t states;
        size_t farthest;
    } rows[] = {
        {"2x2", 1, 12, 6},      {"2x3", 1, 360, 21},          {"2x4", 1, 20160, 36},
        {"3x3", 1, 181440, 31}, {"2x5", 1, 1814400, 55},      {"varikon", 1, 20160, 19},
        {"3x3", 2, 181440, 24}, {"torus:3x3", 1, 362880, 19}, {"petersen", 1, 3628800, 27},
        {"theta0", 1, 840, 29}, {"cycle:40", 1, 1560, 780},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        if (is_sanitized() && rows[i].states > 200000)
            continue;
        fifteen_board *goal = goal_on(*state, rows[i].puzzle, rows[i].blanks);
        fifteen_census *census;
        assert_ok(fifteen_census_create(goal, NULL, &census));
        assert_int_equal(fifteen_census_states(census), rows[i].states);
        assert_int_equal(fifteen_census_farthest(census), rows[i].farthest);
        fifteen_census_free(census);
        fifteen_board_free(goal);
    }
}

static bool stop_soon(void *user)
{
    return ++*(atomic_int *)user > 4;
}

static void a_cancelled_census_keeps_its_finished_distances(void **state)
{
    static const uint64_t depths[] = {1, 2, 4, 8, 16, 20};
    atomic_int polls = 0;
    fifteen_limits limits = {
        .struct_size = sizeof limits, .should_stop = stop_soon, .user = &polls};
    fifteen_board *goal = goal_on(*state, "3x3", 1);
    fifteen_census *census;
    assert_int_equal(fifteen_census_create(goal, &limits, &census), FIFTEEN_CANCELLED);
    assert_in_range(fifteen_census_farthest(census), 1, COUNT(depths) - 1);
    assert_memory_equal(fifteen_census_depths(census), depths,
                        (fifteen_census_farthest(census) + 1) * sizeof *depths);
    assert_null(fifteen_census_antipode(census, 0));
    fifteen_census_free(census);
    fifteen_board_free(goal);
}

static void every_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    static const char *const puzzles[] = {"theta0", "graph:9:1-2-3-6-9-8-7-4-1,2-5-8,4-5-6"};
    struct ration ration;
    fifteen_context *context = rationed_context(&ration);
    for (size_t i = 0; i < COUNT(puzzles); i++) {
        ration.until_failure = -1;
        fifteen_board *goal = goal_on(context, puzzles[i], 1);
        long live = ration.live;
        fifteen_status status = FIFTEEN_NO_MEMORY;
        for (long allowed = 0; status != FIFTEEN_OK; allowed++) {
            ration.until_failure = allowed;
            fifteen_census *census;
            status = fifteen_census_create(goal, NULL, &census);
            fifteen_census_free(census);
            assert_int_equal(status, ration.until_failure < 0 ? FIFTEEN_NO_MEMORY : FIFTEEN_OK);
            assert_int_equal(ration.live, live);
        }
        fifteen_board_free(goal);
    }
    fifteen_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_puzzles_match_brute_force),
        cmocka_unit_test(multi_tile_moves_match_brute_force),
        cmocka_unit_test(a_complete_graph_matches_brute_force),
        cmocka_unit_test(named_puzzles_have_their_farthest_boards),
        cmocka_unit_test(a_cancelled_census_keeps_its_finished_distances),
        cmocka_unit_test(every_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
