/* Shortest solutions against a breadth-first search written here. */
#include "support/solving.h"

#include "model/board.h"
#include "model/moves.h"

#include <string.h>

enum { MOST_CELLS = 9, MOST_ORDERS = 362880 };

struct visit {
    uint32_t tiles[MOST_CELLS];
    uint32_t distance;
    uint32_t ways; /* How many shortest solutions. */
};

/* Every board that can reach a goal, nearest first. */
struct state_space {
    struct visit visits[MOST_ORDERS / 2];
    uint32_t count;
    uint32_t number_of[MOST_ORDERS]; /* Counting from 1. */
};

static uint32_t rank_of(const uint32_t *tiles, uint32_t cells)
{
    uint32_t rank = 0;
    for (uint32_t i = 0; i < cells; i++) {
        rank *= cells - i;
        for (uint32_t j = i + 1; j < cells; j++)
            rank += tiles[j] < tiles[i];
    }
    return rank;
}

static void reach(struct state_space *space, struct visit visit, uint32_t cells)
{
    uint32_t *number = &space->number_of[rank_of(visit.tiles, cells)];
    if (*number == 0) {
        space->visits[space->count] = visit;
        *number = ++space->count;
    } else if (space->visits[*number - 1].distance == visit.distance) {
        space->visits[*number - 1].ways += visit.ways;
    }
}

static struct state_space *state_space_of(const fifteen_board *goal)
{
    struct grid grid = goal->puzzle->grid;
    struct state_space *space = test_calloc(1, sizeof *space);
    struct visit start = {.ways = 1};
    memcpy(start.tiles, goal->tiles, grid_cells(grid) * sizeof *goal->tiles);
    reach(space, start, grid_cells(grid));
    for (uint32_t next = 0; next < space->count; next++) {
        uint32_t blank = 0;
        while (space->visits[next].tiles[blank] != 0)
            blank++;
        for (enum direction way = UP; way < DIRECTIONS; way++) {
            if (!grid_can_step(grid, blank, way))
                continue;
            struct visit after = space->visits[next];
            after.tiles[blank] = after.tiles[grid_step(grid, blank, way)];
            after.tiles[grid_step(grid, blank, way)] = 0;
            after.distance++;
            reach(space, after, grid_cells(grid));
        }
    }
    return space;
}

struct trial {
    const struct state_space *space;
    const fifteen_task *tasks;
    uint32_t stride;
    bool all;
    size_t heard;
};

static bool check_result(void *user, size_t index, fifteen_status status,
                         const fifteen_solution *solution)
{
    struct trial *trial = user;
    const struct visit *visit =
        &trial->space->visits[trial->space->count - 1 - index * trial->stride];
    assert_int_equal(index, trial->heard++);
    assert_ok(status);
    assert_true(fifteen_solution_optimal(solution));
    assert_int_equal(fifteen_solution_count(solution), trial->all ? visit->ways : 1);
    for (size_t i = 0; i < fifteen_solution_count(solution); i++) {
        const fifteen_moves *moves = fifteen_solution_moves(solution, i);
        assert_int_equal(moves->length, visit->distance);
        assert_solves(trial->tasks[index].board, trial->tasks[index].goal, moves);
        for (size_t j = 0; j < i; j++)
            assert_memory_not_equal(moves->steps, fifteen_solution_moves(solution, j)->steps,
                                    moves->length);
    }
    return true;
}

/* Solves every so many boards, counting from the farthest. */
static void solve_some(const struct state_space *space, const fifteen_board *goal, uint32_t stride,
                       fifteen_method method, bool all)
{
    size_t count = (space->count + stride - 1) / stride;
    fifteen_task *tasks = test_calloc(count, sizeof *tasks);
    for (size_t i = 0; i < count; i++) {
        fifteen_board *board;
        assert_ok(fifteen_board_create(goal->puzzle,
                                       space->visits[space->count - 1 - i * stride].tiles,
                                       goal->puzzle->cell_count, &board));
        tasks[i] = (fifteen_task){board, goal};
    }
    struct trial trial = {space, tasks, stride, all, 0};
    fifteen_solve_options options = {.struct_size = sizeof options, .method = method, .all = all};
    assert_ok(fifteen_solve_batch(tasks, count, &options, NULL, check_result, &trial));
    assert_int_equal(trial.heard, count);
    for (size_t i = 0; i < count; i++)
        fifteen_board_free((fifteen_board *)tasks[i].board);
    test_free(tasks);
}

static void every_3x3_board_gets_its_distance(void **state)
{
    fifteen_board *goal = named_goal(*state, (struct grid){3, 3}, "last");
    struct state_space *space = state_space_of(goal);
    assert_int_equal(space->count, 181440);
    assert_int_equal(space->visits[space->count - 1].distance, 31);
    solve_some(space, goal, is_sanitized() ? 53 : 1, FIFTEEN_METHOD_AUTO, false);
    test_free(space);
    fifteen_board_free(goal);
}

static fifteen_board *goal_with_blank_on(fifteen_context *context, struct grid grid, uint32_t cell)
{
    fifteen_board *goal = named_goal(context, grid, "first");
    goal->tiles[0] = goal->tiles[cell];
    goal->tiles[cell] = 0;
    return goal;
}

static void each_method_finds_every_shortest_solution_wherever_the_blank_belongs(void **state)
{
    static const struct grid grids[] = {{1, 1}, {5, 1}, {1, 4}, {2, 2}, {2, 3},
                                        {3, 2}, {2, 4}, {4, 2}, {3, 3}};
    for (size_t i = 0; i < COUNT(grids); i++) {
        for (uint32_t home = 0; home < grid_cells(grids[i]); home += is_sanitized() ? 4 : 1) {
            fifteen_board *goal = goal_with_blank_on(*state, grids[i], home);
            struct state_space *space = state_space_of(goal);
            for (unsigned all = 0; all < 2; all++) {
                solve_some(space, goal, 1 + space->count / 199, FIFTEEN_METHOD_AUTO, all);
                solve_some(space, goal, 1 + space->count / 23, FIFTEEN_METHOD_MANHATTAN, all);
            }
            test_free(space);
            fifteen_board_free(goal);
        }
    }
}

static void tables_and_manhattan_agree_on_larger_grids(void **state)
{
    static const struct grid grids[] = {{5, 2}, {2, 6}, {4, 3}, {3, 4},
                                        {7, 2}, {5, 3}, {2, 8}, {4, 4}};
    struct random random = {2};
    for (size_t i = 0; i < COUNT(grids); i++) {
        uint32_t home = random_below(&random, grid_cells(grids[i]));
        fifteen_board *goal = goal_with_blank_on(*state, grids[i], home);
        for (unsigned round = 0; round < 10; round++) {
            fifteen_board *board = walked_board(goal, 36, &random);
            fifteen_solution *tuned = solved(board, goal, (fifteen_solve_options){.all = true});
            fifteen_solution *one = solved(board, goal, (fifteen_solve_options){0});
            fifteen_solution *plain =
                solved(board, goal, (fifteen_solve_options){.all = true, .tables = "none"});
            assert_string_not_equal(fifteen_solution_tables(tuned), "none");
            assert_same_moves(tuned, plain);
            assert_int_equal(fifteen_solution_moves(one, 0)->length,
                             fifteen_solution_lower_bound(plain));
            fifteen_solution_free(tuned);
            fifteen_solution_free(one);
            fifteen_solution_free(plain);
            fifteen_board_free(board);
        }
        fifteen_board_free(goal);
    }
}

/* A search for all the solutions is plain IDA*. These boards run from those that the best-first
 * search solves in one iteration to those whose fringe overflows. */
static void the_best_first_search_agrees_with_ida(void **state)
{
    static const struct {
        struct grid grid;
        const char *tables;
    } cases[] = {{{2, 6}, "5-6"}, {{3, 4}, "5-6"}, {{4, 4}, "6-6-3"}};
    struct random random = {4};
    for (size_t i = 0; i < COUNT(cases); i++) {
        fifteen_board *goal = named_goal(*state, cases[i].grid, "last");
        for (unsigned round = 0; round < (is_sanitized() ? 3 : 30); round++) {
            fifteen_board *board = solvable_board(goal, &random);
            fifteen_solve_options options = {.tables = cases[i].tables};
            fifteen_solution *one = solved(board, goal, options);
            options.all = true;
            fifteen_solution *all = solved(board, goal, options);
            assert_true(fifteen_solution_optimal(one));
            assert_int_equal(fifteen_solution_moves(one, 0)->length,
                             fifteen_solution_lower_bound(all));
            fifteen_solution_free(one);
            fifteen_solution_free(all);
            fifteen_board_free(board);
        }
        fifteen_board_free(goal);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_3x3_board_gets_its_distance),
        cmocka_unit_test(each_method_finds_every_shortest_solution_wherever_the_blank_belongs),
        cmocka_unit_test(tables_and_manhattan_agree_on_larger_grids),
        cmocka_unit_test(the_best_first_search_agrees_with_ida),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
