/* The methods greedy, rows and cycles, each solution replayed by independent code. */
#include "support/solving.h"

#include "model/board.h"
#include "model/solution.h"

static const fifteen_method methods[] = {FIFTEEN_METHOD_GREEDY, FIFTEEN_METHOD_ROWS,
                                         FIFTEEN_METHOD_CYCLES};

static uint64_t checked_length(const fifteen_board *board, const fifteen_board *goal,
                               fifteen_method method)
{
    fifteen_solution *solution = constructed(board, goal, method);
    assert_solves(board, goal, fifteen_solution_moves(solution, 0));
    uint64_t length = solution_length(solution);
    fifteen_solution_free(solution);
    return length;
}

/* Takes over the board. */
static void solve_every_way(fifteen_board *board, const fifteen_board *goal)
{
    for (size_t i = 0; i < COUNT(methods); i++)
        checked_length(board, goal, methods[i]);
    fifteen_board_free(board);
}

static void exchange(uint32_t *tiles, uint32_t a, uint32_t b)
{
    uint32_t tile = tiles[a];
    tiles[a] = tiles[b];
    tiles[b] = tile;
}

static fifteen_board *goal_with_blank_at(fifteen_context *context, struct grid grid, uint32_t cell)
{
    fifteen_board *goal = named_goal(context, grid, "last");
    exchange(goal->tiles, cell, grid_cells(grid) - 1);
    return goal;
}

/* Tries every order of the cells from `first` on, and counts those that were solvable. */
static uint64_t solve_all_orders(fifteen_board *board, const fifteen_board *goal, uint32_t first,
                                 bool odd, fifteen_method method)
{
    struct grid grid = goal->puzzle->grid;
    if (first == grid_cells(grid)) {
        if (odd != grid_distance(grid, board_find(board, BLANK), board_find(goal, BLANK)) % 2)
            return 0;
        checked_length(board, goal, method);
        return 1;
    }
    uint64_t solved = 0;
    for (uint32_t other = first; other < grid_cells(grid); other++) {
        exchange(board->tiles, first, other);
        solved += solve_all_orders(board, goal, first + 1, odd != (other != first), method);
        exchange(board->tiles, first, other);
    }
    return solved;
}

static uint64_t solve_all_boards(fifteen_context *context, struct grid grid, uint32_t blank_home,
                                 fifteen_method method)
{
    fifteen_board *goal = goal_with_blank_at(context, grid, blank_home);
    fifteen_board *board = goal_with_blank_at(context, grid, blank_home);
    uint64_t solved = solve_all_orders(board, goal, 0, false, method);
    fifteen_board_free(board);
    fifteen_board_free(goal);
    return solved;
}

static void every_small_board_is_solved_for_every_blank_home(void **state)
{
    static const struct grid grids[] = {{2, 2}, {3, 2}, {2, 3}};
    for (size_t m = 0; m < COUNT(methods); m++)
        for (size_t g = 0; g < COUNT(grids); g++)
            for (uint32_t home = 0; home < grid_cells(grids[g]); home++)
                assert_int_equal(solve_all_boards(*state, grids[g], home, methods[m]),
                                 g == 0 ? 12 : 360);
}

static void every_board_of_eight_or_nine_cells_is_solved(void **state)
{
    for (size_t m = 0; m < COUNT(methods); m++)
        assert_int_equal(solve_all_boards(*state, (struct grid){4, 2}, 7, methods[m]), 20160);
    assert_int_equal(solve_all_boards(*state, (struct grid){3, 3}, 4, FIFTEEN_METHOD_GREEDY),
                     181440);
}

static void random_boards_are_solved_for_random_goals(void **state)
{
    struct random random = {1};
    for (uint32_t width = 2; width <= 9; width++) {
        for (uint32_t height = 2; height <= 9; height++) {
            for (unsigned round = 0; round < 400 / (width * height) + 2; round++) {
                fifteen_board *goal = shuffled_board(*state, (struct grid){width, height}, &random);
                solve_every_way(solvable_board(goal, &random), goal);
                solve_every_way(walked_board(goal, round + 2, &random), goal);
                fifteen_board_free(goal);
            }
        }
    }
}

static void large_and_thin_boards_are_solved(void **state)
{
    static const struct grid grids[] = {{2, 200}, {200, 2}, {3, 70}, {70, 3}, {31, 24}};
    struct random random = {2};
    for (size_t g = 0; g < COUNT(grids); g++) {
        fifteen_board *goal = shuffled_board(*state, grids[g], &random);
        solve_every_way(solvable_board(goal, &random), goal);
        fifteen_board_free(goal);
    }
}

static void a_line_takes_only_the_walk_of_the_blank(void **state)
{
    static const char *const lines[][2] = {{"0 1 2 3 4", "1 2 3 0 4"}, {"1/2/3/0/4", "0/1/2/3/4"}};
    for (size_t i = 0; i < COUNT(lines); i++) {
        fifteen_board *board = board_of(*state, lines[i][0]);
        fifteen_board *goal = board_of(*state, lines[i][1]);
        for (size_t m = 0; m < COUNT(methods); m++)
            assert_int_equal(checked_length(board, goal, methods[m]), 3);
        fifteen_board_free(board);
        fifteen_board_free(goal);
    }
}

static void a_board_one_move_from_home_takes_one_and_a_solved_board_none(void **state)
{
    struct random random = {3};
    for (uint32_t shape = 0; shape < 36; shape++) {
        struct grid grid = {shape % 6 + 1, shape / 6 + 1};
        for (uint32_t home = 0; home < grid_cells(grid); home++) {
            fifteen_board *goal = goal_with_blank_at(*state, grid, home);
            fifteen_board *near = walked_board(goal, 1, &random);
            for (size_t m = 0; m < COUNT(methods); m++) {
                assert_int_equal(checked_length(goal, goal, methods[m]), 0);
                assert_int_equal(checked_length(near, goal, methods[m]), grid_cells(grid) > 1);
            }
            fifteen_board_free(near);
            fifteen_board_free(goal);
        }
    }
}

static void greedy_keeps_to_the_patch_that_is_out_of_order(void **state)
{
    struct random random = {5};
    struct grid grid = {41, 41};
    fifteen_board *goal = goal_with_blank_at(*state, grid, grid_cells(grid) / 2);
    for (unsigned round = 0; round < 50; round++) {
        fifteen_board *board = walked_board(goal, 12, &random);
        fifteen_solution *solution = constructed(board, goal, FIFTEEN_METHOD_GREEDY);
        const fifteen_moves *moves = fifteen_solution_moves(solution, 0);
        assert_solves(board, goal, moves);
        uint32_t blank = board_find(board, BLANK);
        for (size_t i = 0; i < moves->length; i++) {
            blank = grid_step(grid, blank, moves->steps[i]);
            assert_in_range(grid_distance(grid, blank, grid_cells(grid) / 2), 0, 14);
        }
        fifteen_solution_free(solution);
        fifteen_board_free(board);
    }
    fifteen_board_free(goal);
}

static void greedy_beats_eight_thirds_of_the_side_cubed(void **state)
{
    enum { SIDE = 30, BOARDS = 4 };
    struct random random = {4};
    fifteen_board *goal = named_goal(*state, (struct grid){SIDE, SIDE}, "last");
    uint64_t total = 0;
    for (unsigned i = 0; i < BOARDS; i++) {
        fifteen_board *board = solvable_board(goal, &random);
        total += checked_length(board, goal, FIFTEEN_METHOD_GREEDY);
        fifteen_board_free(board);
    }
    assert_in_range(total / BOARDS, 1, 8 * SIDE * SIDE * SIDE / 3 * 85 / 100);
    fifteen_board_free(goal);
}

static void rows_mends_the_last_row_in_its_five_steps(void **state)
{
    fifteen_board *goal = named_goal(*state, (struct grid){4, 4}, "last");
    fifteen_board *board = board_of(*state, "1 2 3 4/5 6 7 8/9 10 11 12/14 15 13 0");
    fifteen_board *inverse = board_of(*state, "1 2 3 4/5 6 7 8/9 10 11 12/15 13 14 0");
    assert_int_equal(checked_length(board, goal, FIFTEEN_METHOD_ROWS), 22);
    assert_int_equal(checked_length(inverse, goal, FIFTEEN_METHOD_ROWS), 22);

    fifteen_solution *solution = constructed(board, goal, FIFTEEN_METHOD_ROWS);
    char *text;
    assert_ok(fifteen_moves_format(fifteen_solution_moves(solution, 0), board,
                                   FIFTEEN_NOTATION_NUMBERS, &text));
    assert_string_equal(text, "12 11 10 9 14 15 13 10 9 13 15 14 13 9 10 15 14 13 9 10 11 12");
    fifteen_text_free(*state, text);
    fifteen_solution_free(solution);
    fifteen_board_free(inverse);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_board_is_solved_for_every_blank_home),
        cmocka_unit_test(every_board_of_eight_or_nine_cells_is_solved),
        cmocka_unit_test(random_boards_are_solved_for_random_goals),
        cmocka_unit_test(large_and_thin_boards_are_solved),
        cmocka_unit_test(a_line_takes_only_the_walk_of_the_blank),
        cmocka_unit_test(a_board_one_move_from_home_takes_one_and_a_solved_board_none),
        cmocka_unit_test(greedy_keeps_to_the_patch_that_is_out_of_order),
        cmocka_unit_test(greedy_beats_eight_thirds_of_the_side_cubed),
        cmocka_unit_test(rows_mends_the_last_row_in_its_five_steps),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
