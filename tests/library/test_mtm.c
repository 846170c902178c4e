/* Solving in the metric mtm, against a breadth-first search over multi-tile moves. */
#include "support/families.h"
#include "support/ration.h"
#include "support/solving.h"

#include "model/board.h"

#include <stdlib.h>

/* A board, at four bits a cell, and its shortest ways to the goal. */
struct visit {
    uint64_t board;
    uint64_t ways;
    unsigned pushes;
};

/* The boards nearest to a goal, in order of distance. Each distance is there whole. */
struct census {
    struct grid grid;
    struct visit *visits;
    size_t count;
    uint32_t *slots; /* A visit's index and 1, or 0. */
    size_t slot_count;
};

static void reach(struct census *census, uint64_t board, struct visit from)
{
    size_t slot = random_mix(board) % census->slot_count;
    while (census->slots[slot] && census->visits[census->slots[slot] - 1].board != board)
        slot = (slot + 1) % census->slot_count;
    if (!census->slots[slot]) {
        census->visits[census->count++] = (struct visit){board, 0, from.pushes + 1};
        census->slots[slot] = (uint32_t)census->count;
    }
    struct visit *visit = &census->visits[census->slots[slot] - 1];
    visit->ways += visit->pushes == from.pushes + 1 ? from.ways : 0;
}

static void reach_neighbours(struct census *census, struct visit from)
{
    static const int ways[][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    int width = (int)census->grid.width;
    int height = (int)census->grid.height;
    int start = 0;
    while (from.board >> 4 * start & 15)
        start++;
    for (size_t way = 0; way < COUNT(ways); way++) {
        uint64_t board = from.board;
        int x = start % width + ways[way][0];
        int y = start / width + ways[way][1];
        for (int blank = start; x >= 0 && x < width && y >= 0 && y < height;
             x += ways[way][0], y += ways[way][1]) {
            int cell = y * width + x;
            uint64_t tile = board >> 4 * cell & 15;
            board ^= tile << 4 * cell | tile << 4 * blank;
            blank = cell;
            reach(census, board, from);
        }
    }
}

/* Stops after the distance that brings the count to `enough`. */
static struct census survey_from(const fifteen_board *goal, size_t enough)
{
    struct census census = {.grid = goal->puzzle->grid, .slot_count = 16 * enough};
    census.visits = calloc(census.slot_count, sizeof *census.visits);
    census.slots = calloc(census.slot_count, sizeof *census.slots);
    assert_true(census.visits && census.slots);
    uint64_t packed = 0;
    for (uint32_t cell = 0; cell < grid_cells(census.grid); cell++)
        packed |= (uint64_t)goal->tiles[cell] << 4 * cell;
    reach(&census, packed, (struct visit){.ways = 1, .pushes = (unsigned)-1});
    for (size_t next = 0; next < census.count && census.count < enough;)
        for (size_t end = census.count; next < end; next++)
            reach_neighbours(&census, census.visits[next]);
    return census;
}

static uint64_t pushes_of(const fifteen_solution *solution, size_t index)
{
    return fifteen_moves_length(fifteen_solution_moves(solution, index), FIFTEEN_METRIC_MTM);
}

static void check_visit(const fifteen_board *goal, struct visit visit,
                        fifteen_solve_options options)
{
    fifteen_board *board = named_goal(board_context(goal), goal->puzzle->grid, "last");
    for (uint32_t cell = 0; cell < goal->puzzle->cell_count; cell++)
        board->tiles[cell] = visit.board >> 4 * cell & 15;
    options.metric = FIFTEEN_METRIC_MTM;
    fifteen_solution *solution = solved(board, goal, options);
    assert_true(fifteen_solution_optimal(solution));
    assert_int_equal(fifteen_solution_lower_bound(solution), visit.pushes);
    assert_int_equal(fifteen_solution_count(solution), options.all ? visit.ways : 1);
    for (size_t i = 0; i < fifteen_solution_count(solution); i++)
        assert_int_equal(pushes_of(solution, i), visit.pushes);
    fifteen_solution_free(solution);
    fifteen_board_free(board);
}

/* Checks about `sample` of the boards nearest to a goal with its blank on that cell, the farthest
 * among them, and returns how far that is. */
static unsigned check_goal(fifteen_context *context, struct grid grid, uint32_t blank_home,
                           size_t enough, size_t sample, const char *tables)
{
    fifteen_board *goal = named_goal(context, grid, "first");
    goal->tiles[0] = goal->tiles[blank_home];
    goal->tiles[blank_home] = 0;
    struct census census = survey_from(goal, enough);
    size_t stride = census.count / sample + 1;
    for (size_t i = 0; i < census.count; i += stride)
        check_visit(goal, census.visits[census.count - 1 - i],
                    (fifteen_solve_options){.tables = tables, .all = i / stride % 2});
    check_visit(goal, census.visits[0], (fifteen_solve_options){.tables = tables, .all = true});
    unsigned farthest = census.visits[census.count - 1].pushes;
    free(census.visits);
    free(census.slots);
    fifteen_board_free(goal);
    return farthest;
}

static void three_by_three_matches_brute_force(void **state)
{
    struct grid grid = {3, 3};
    size_t sample = thorough_run() ? SIZE_MAX : 300;
    assert_int_equal(check_goal(*state, grid, 8, 200000, sample, NULL), 24);
    check_goal(*state, grid, 4, thorough_run() ? 200000 : 20000, sample, NULL);
    check_goal(*state, grid, 5, thorough_run() ? 200000 : 20000, sample, NULL);
}

static void small_rectangles_match_for_every_home_of_the_blank(void **state)
{
    static const struct grid grids[] = {{1, 4}, {5, 1}, {2, 2}, {2, 3}, {3, 2}, {4, 2}, {2, 4}};
    for (size_t i = 0; i < COUNT(grids); i++)
        for (uint32_t home = 0; home < grid_cells(grids[i]); home++)
            check_goal(*state, grids[i], home, 21000, thorough_run() ? SIZE_MAX : 20, NULL);
}

static void larger_grids_match_near_their_goals(void **state)
{
    static const struct grid grids[] = {{5, 2}, {3, 4}, {4, 4}, {2, 6}, {5, 3}, {7, 2}, {2, 8}};
    size_t enough = thorough_run() ? 1000000 : 10000;
    for (size_t i = 0; i < (thorough_run() ? COUNT(grids) : 3); i++)
        for (uint32_t home = 0; home < 7; home += thorough_run() ? 1 : 7)
            check_goal(*state, grids[i], home, enough, 100, "mtm-small");
    check_goal(*state, (struct grid){4, 3}, 7, enough, 100, "mtm-large");
    check_goal(*state, (struct grid){4, 3}, 7, enough, 100, "mtm-huge");
}

static void the_split_set_finds_the_same_solutions_in_fewer_nodes(void **state)
{
    static const char *const sets[] = {"mtm-large", "mtm-huge"};
    struct random random = {5};
    fifteen_board *goal = named_goal(*state, (struct grid){3, 4}, "last");
    uint64_t nodes[2] = {0};
    for (unsigned round = 0; round < 40; round++) {
        fifteen_board *board = solvable_board(goal, &random);
        fifteen_solution *solutions[2];
        for (size_t i = 0; i < 2; i++) {
            solutions[i] =
                solved(board, goal,
                       (fifteen_solve_options){
                           .metric = FIFTEEN_METRIC_MTM, .all = true, .tables = sets[i]});
            nodes[i] += fifteen_solution_nodes(solutions[i]);
        }
        assert_same_moves(solutions[0], solutions[1]);
        fifteen_solution_free(solutions[0]);
        fifteen_solution_free(solutions[1]);
        fifteen_board_free(board);
    }
    assert_true(nodes[1] < nodes[0]);
    fifteen_board_free(goal);
}

static bool is_own_transpose_on_three_by_three(uint64_t board)
{
    for (unsigned cell = 0; cell < 9; cell++) {
        unsigned tile = board >> 4 * cell & 15;
        if ((board >> 4 * (cell % 3 * 3 + cell / 3) & 15) != tile % 3 * 3 + tile / 3)
            return false;
    }
    return true;
}

static void every_board_that_is_its_own_transpose_matches_brute_force(void **state)
{
    fifteen_board *goal = named_goal(*state, (struct grid){3, 3}, "first");
    struct census census = survey_from(goal, 200000);
    unsigned count = 0;
    for (size_t i = 0; i < census.count; i++) {
        if (!is_own_transpose_on_three_by_three(census.visits[i].board))
            continue;
        check_visit(goal, census.visits[i], (fifteen_solve_options){0});
        check_visit(goal, census.visits[i], (fifteen_solve_options){.all = true});
        count++;
    }
    assert_true(count > 100);
    free(census.visits);
    free(census.slots);
    fifteen_board_free(goal);
}

static void the_kernel_without_tables_matches_too(void **state)
{
    static const struct grid grids[] = {{2, 2}, {3, 2}, {3, 3}, {2, 5}, {4, 4}, {5, 3}};
    for (size_t i = 0; i < COUNT(grids); i++)
        check_goal(*state, grids[i], (uint32_t)i, 3000, 40, "none");
}

static void threads_find_the_same_solutions(void **state)
{
    fifteen_context *shared = context_with("portable", 3);
    fifteen_context *contexts[] = {*state, shared};
    fifteen_solution *solutions[2];
    for (size_t i = 0; i < 2; i++) {
        fifteen_board *goal = named_goal(contexts[i], (struct grid){4, 4}, "last");
        fifteen_board *board = board_of(contexts[i], "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
        solutions[i] =
            solved(board, goal, (fifteen_solve_options){.metric = FIFTEEN_METRIC_MTM, .all = true});
        fifteen_board_free(board);
        fifteen_board_free(goal);
    }
    assert_int_equal(pushes_of(solutions[0], 0), 31);
    assert_same_moves(solutions[0], solutions[1]);
    fifteen_solution_free(solutions[0]);
    fifteen_solution_free(solutions[1]);
    fifteen_context_free(shared);
}

static void large_boards_take_fewer_pushes_than_in_stm(void **state)
{
    static const struct grid grids[] = {{5, 5}, {9, 7}, {20, 20}};
    struct random random = {8};
    for (size_t i = 0; i < (is_sanitized() ? 1 : COUNT(grids)); i++) {
        fifteen_board *goal = named_goal(*state, grids[i], i == 1 ? "snail" : "last");
        fifteen_board *board = solvable_board(goal, &random);
        fifteen_solve_options options = {.effort = 1, .method = FIFTEEN_METHOD_BEAM};
        fifteen_solution *steps = solved(board, goal, options);
        options.metric = FIFTEEN_METRIC_MTM;
        fifteen_solution *pushes = solved(board, goal, options);
        assert_in_range(pushes_of(pushes, 0), fifteen_solution_lower_bound(pushes) + 1,
                        pushes_of(steps, 0) * 9 / 10);
        fifteen_solution_free(steps);
        fifteen_solution_free(pushes);
        fifteen_board_free(board);
        fifteen_board_free(goal);
    }
}

static void fail_each_allocation(const char *text, uint64_t pushes)
{
    struct ration ration = {0};
    for (long allowed = 0; ration.until_failure < 0 || allowed == 0; allowed++) {
        fifteen_context *context = rationed_context(&ration);
        fifteen_board *board = board_of(context, text);
        fifteen_solve_options options = {
            .struct_size = sizeof options, .metric = FIFTEEN_METRIC_MTM, .all = true};
        fifteen_solution *solution;
        ration.until_failure = allowed;
        fifteen_status status = fifteen_solve(board, NULL, &options, NULL, &solution);
        if (status == FIFTEEN_OK)
            assert_int_equal(pushes_of(solution, 0), pushes);
        else if (status == FIFTEEN_MEMORY_LIMIT)
            assert_in_range(pushes, fifteen_solution_lower_bound(solution), pushes_of(solution, 0));
        else
            assert_int_equal(status, FIFTEEN_NO_MEMORY);
        fifteen_solution_free(solution);
        fifteen_board_free(board);
        fifteen_context_free(context);
        assert_int_equal(ration.live, 0);
    }
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    fail_each_allocation("7 2 4/5 0 6/8 3 1", 14);
    fail_each_allocation("1 2 3 4 5 6/7 8 9 0 10 11/13 14 15 16 17 12", 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_by_three_matches_brute_force),
        cmocka_unit_test(small_rectangles_match_for_every_home_of_the_blank),
        cmocka_unit_test(larger_grids_match_near_their_goals),
        cmocka_unit_test(the_split_set_finds_the_same_solutions_in_fewer_nodes),
        cmocka_unit_test(every_board_that_is_its_own_transpose_matches_brute_force),
        cmocka_unit_test(the_kernel_without_tables_matches_too),
        cmocka_unit_test(threads_find_the_same_solutions),
        cmocka_unit_test(large_boards_take_fewer_pushes_than_in_stm),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
