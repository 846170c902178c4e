/* Verdicts, against a flood fill of every board that real moves reach. */
#include "support/support.h"

#include "model/board.h"
#include "theory/rule.h"

#include <stdlib.h>
#include <string.h>

/* A board of up to 8 cells and tiles packs into 3 bits a cell. */
enum { MOST_CELLS = 8, CODES = 1 << 3 * MOST_CELLS, MOST_BOARDS = 40320 };

static uint32_t tile_at(uint32_t code, uint32_t cell)
{
    return code >> 3 * cell & 7;
}

static uint32_t swapped(uint32_t code, uint32_t a, uint32_t b)
{
    uint32_t difference = tile_at(code, a) ^ tile_at(code, b);
    return code ^ difference << 3 * a ^ difference << 3 * b;
}

struct flood {
    bool *reached;
    uint32_t *codes;
    size_t count;
};

static void reach(struct flood *flood, uint32_t code)
{
    if (!flood->reached[code])
        flood->codes[flood->count++] = code;
    flood->reached[code] = true;
}

/* Spreads from the goal by legal moves or, to list every arrangement, by any swaps. */
static struct flood flood_from(const fifteen_board *goal, bool legal)
{
    struct grid grid = goal->puzzle->grid;
    struct flood flood = {calloc(CODES, sizeof(bool)), calloc(MOST_BOARDS, sizeof(uint32_t)), 0};
    uint32_t start = 0;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
        start |= goal->tiles[cell] << 3 * cell;
    reach(&flood, start);
    for (size_t i = 0; i < flood.count; i++)
        for (uint32_t a = 0; a < grid_cells(grid); a++)
            for (uint32_t b = 0; b < grid_cells(grid); b++)
                if (!legal || (tile_at(flood.codes[i], a) == 0 && grid_distance(grid, a, b) == 1))
                    reach(&flood, swapped(flood.codes[i], a, b));
    return flood;
}

static void flood_free(struct flood flood)
{
    free(flood.reached);
    free(flood.codes);
}

/* A repair must be offered exactly when one exists, and send a tile home when one can. */
static void assert_repair(const fifteen_verdict *verdict, const fifteen_board *goal, uint32_t code,
                          const bool *solvable)
{
    uint32_t repair[2] = {0};
    bool offered = fifteen_verdict_repair(verdict, repair);
    int best = 0;
    int ours = 0;
    for (uint32_t a = 0; a < goal->puzzle->cell_count; a++) {
        for (uint32_t b = 0; b < goal->puzzle->cell_count; b++) {
            uint32_t x = tile_at(code, a);
            uint32_t y = tile_at(code, b);
            if (x == 0 || y == 0 || !solvable[swapped(code, a, b)])
                continue;
            int merit = 1 + (goal->tiles[b] == x) + (goal->tiles[a] == y);
            best = merit > best ? merit : best;
            ours = x == repair[0] && y == repair[1] ? merit : ours;
        }
    }
    assert_int_equal(offered, best > 0);
    assert_int_equal(ours, best);
}

static void assert_parity(const fifteen_board *board, const fifteen_board *goal, bool expected)
{
    struct grid_problem position;
    if (grid_problem_create(board, goal, &position) == FIFTEEN_UNSUPPORTED)
        return;
    bool solvable;
    assert_ok(parity_solvable(&position, &solvable));
    assert_int_equal(solvable, expected);
    grid_problem_free(&position);
}

static void compare_with_flood(fifteen_context *context, const char *goal_text)
{
    fifteen_board *goal = board_of(context, goal_text);
    fifteen_board *board = board_of(context, goal_text);
    struct flood all = flood_from(goal, false);
    struct flood solvable = flood_from(goal, true);
    for (size_t i = 0; i < all.count; i++) {
        uint32_t code = all.codes[i];
        for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
            board->tiles[cell] = tile_at(code, cell);
        fifteen_verdict *verdict;
        assert_ok(fifteen_check(board, goal, &verdict));
        assert_int_equal(fifteen_verdict_solvable(verdict), solvable.reached[code]);
        assert_parity(board, goal, solvable.reached[code]);
        if (!solvable.reached[code])
            assert_repair(verdict, goal, code, solvable.reached);
        fifteen_verdict_free(verdict);
    }
    flood_free(all);
    flood_free(solvable);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

static void every_small_board_matches_brute_force(void **state)
{
    static const char *const goals[] = {
        /* One blank, in a corner or on an edge. */
        "1 2/3 0", "0 3/1 2", "1 2 3/4 5 0", "5 0 3/4 1 2", "1 2/0 3/5 4", "1 2 0 3/7 6 5 4",
        /* Several blanks. */
        "1 0/0 2", "0 0/0 1", "0 0/0 0", "1 2 3/4 0 0", "0 1/2 3/4 5/6 0",
        /* Colours. */
        "1 1/2 0", "1 2/0 1", "1 2 3/4 1 0", "1 1 2 2/3 3 0 4", "1 1 0/2 2 0",
        /* Lines. */
        "0", "1", "1 0", "1 2 3 4 5 0", "3/0/1/2", "1 0 2 0 3 4", "1 2 1 2 0", "2/1/0/1/0",
        /* No blank. */
        "1 2/3 4", "1 2 3/1 2 4", "1 2 3"};
    for (size_t i = 0; i < COUNT(goals); i++)
        compare_with_flood(*state, goals[i]);
}

static fifteen_verdict *verdict_on(fifteen_context *context, const char *text)
{
    fifteen_board *board = board_of(context, text);
    fifteen_verdict *verdict;
    assert_ok(fifteen_check(board, NULL, &verdict));
    fifteen_board_free(board);
    return verdict;
}

static void loyds_puzzle_is_fixed_by_14_and_15(void **state)
{
    fifteen_verdict *verdict = verdict_on(*state, "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0");
    uint32_t repair[2];
    assert_true(fifteen_verdict_repair(verdict, repair));
    assert_int_equal(repair[0], 14);
    assert_int_equal(repair[1], 15);
    assert_non_null(strstr(fifteen_verdict_reason(verdict), "is 1 swap from the goal"));
    assert_string_equal(fifteen_verdict_other_goal(verdict, 0), "first");
    fifteen_verdict_free(verdict);
}

static void only_reachable_goals_are_named(void **state)
{
    fifteen_verdict *verdict = verdict_on(*state, "1 3 4/8 0 2/7 6 5");
    assert_string_equal(fifteen_verdict_other_goal(verdict, 0), "snail");
    assert_null(fifteen_verdict_other_goal(verdict, 1));
    fifteen_verdict_free(verdict);
}

static void a_goal_with_other_tiles_is_refused(void **state)
{
    fifteen_board *board = board_of(*state, "1 1/2 0");
    fifteen_verdict *verdict;
    assert_int_equal(fifteen_check(board, NULL, &verdict), FIFTEEN_BAD_INPUT);
    assert_null(verdict);
    fifteen_board_free(board);
}

static void one_swap_spoils_a_walk_on_the_largest_board(void **state)
{
    struct random random = {1};
    fifteen_board *goal = named_goal(*state, (struct grid){1000, 1000}, "snail");
    fifteen_board *board = walked_board(goal, 100001, &random);
    for (int spoiled = 0; spoiled < 2; spoiled++) {
        fifteen_verdict *verdict;
        assert_ok(fifteen_check(board, goal, &verdict));
        assert_int_equal(fifteen_verdict_solvable(verdict), !spoiled);
        fifteen_verdict_free(verdict);
        uint32_t one = board_find(board, 1);
        board->tiles[board_find(board, 2)] = 1;
        board->tiles[one] = 2;
    }
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_board_matches_brute_force),
        cmocka_unit_test(loyds_puzzle_is_fixed_by_14_and_15),
        cmocka_unit_test(only_reachable_goals_are_named),
        cmocka_unit_test(a_goal_with_other_tiles_is_refused),
        cmocka_unit_test(one_swap_spoils_a_walk_on_the_largest_board),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
