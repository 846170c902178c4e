/* Lessons: their stages add up to the solution, and what they say of each is true. */
#include "support/solving.h"

#include "model/board.h"
#include "model/moves.h"

#include <stdlib.h>
#include <string.h>

static fifteen_lesson *lesson_for(const fifteen_board *board, const fifteen_board *goal,
                                  fifteen_method method)
{
    fifteen_solution *solution = constructed(board, goal, method);
    fifteen_lesson *lesson;
    assert_ok(fifteen_lesson_create(solution, board, goal, &lesson));

    const fifteen_moves *whole = fifteen_solution_moves(solution, 0);
    const fifteen_stage *stage;
    size_t played = 0;
    for (size_t i = 0; (stage = fifteen_lesson_stage(lesson, i)); i++) {
        assert_true(i < 40 && *stage->title && *stage->why);
        assert_in_range(stage->moves->length, 1, whole->length - played);
        assert_memory_equal(stage->moves->steps, whole->steps + played, stage->moves->length);
        assert_solves(board, stage->board, stage->moves);
        played += stage->moves->length;
        board = stage->board;
    }
    assert_int_equal(played, whole->length);
    assert_true(fifteen_board_equal(board, goal));
    fifteen_solution_free(solution);
    return lesson;
}

/* Joined by bars. */
static void assert_titles(fifteen_context *context, const char *text, const char *goal_name,
                          fifteen_method method, const char *titles)
{
    fifteen_board *board = board_of(context, text);
    fifteen_board *goal = named_goal(context, board->puzzle->grid, goal_name);
    fifteen_lesson *lesson = lesson_for(board, goal, method);
    const fifteen_stage *stage;
    for (size_t i = 0; (stage = fifteen_lesson_stage(lesson, i)); i++) {
        size_t length = strcspn(titles, "|");
        if (length != strlen(stage->title) || strncmp(titles, stage->title, length) != 0)
            fail_msg("got \"%s\" for \"%s\"", stage->title, titles);
        titles += length + (titles[length] == '|');
    }
    assert_string_equal(titles, "");
    fifteen_lesson_free(lesson);
    fifteen_board_free(goal);
    fifteen_board_free(board);
}

static void the_five_steps_are_named(void **state)
{
    assert_titles(*state, "1 2 3 4/5 6 7 8/9 10 11 12/14 15 13 0", "last", FIFTEEN_METHOD_ROWS,
                  "Last row, step 1 of 5: turn the two rows one place clockwise|"
                  "Last row, step 2 of 5: turn the middle square clockwise|"
                  "Last row, step 3 of 5: turn the end square anticlockwise|"
                  "Last row, step 4 of 5: slide 9 left and 10 up|"
                  "Last row, step 5 of 5: turn the two rows back");
    assert_titles(*state, "1 2 3 4/5 6 7 8/9 10 11 12/0 15 13 14", "last", FIFTEEN_METHOD_ROWS,
                  "Bring the blank home|"
                  "Last row, step 1 of 5: turn the two rows one place clockwise|"
                  "Last row, step 2 of 5: slide 10 down and 9 right|"
                  "Last row, step 3 of 5: turn the end square clockwise|"
                  "Last row, step 4 of 5: turn the middle square anticlockwise|"
                  "Last row, step 5 of 5: turn the two rows back");
}

static void a_single_three_cycle_is_one_conjugate(void **state)
{
    assert_titles(*state, "2 3 1/4 5 6/7 8 0", "last", FIFTEEN_METHOD_CYCLES,
                  "Cycle 1 of 1, (1 2 3): set up|Cycle 1 of 1, (1 2 3): turn anticlockwise|"
                  "Cycle 1 of 1, (1 2 3): undo");
    assert_titles(*state, "0 3 2/4 1 5/6 7 8", "first", FIFTEEN_METHOD_CYCLES,
                  "Cycle 1 of 1, (3 4 1): turn anticlockwise");
}

/* Each "(a b c): undo" ends a conjugate that moved those tiles so, and no others. */
static void assert_cycles_are_as_named(const fifteen_lesson *lesson, const fifteen_board *before)
{
    const fifteen_stage *stage;
    for (size_t i = 0; (stage = fifteen_lesson_stage(lesson, i)); i++) {
        if (!strstr(stage->title, "Cycle"))
            before = stage->board;
        if (!strstr(stage->why, "now home"))
            continue;
        uint32_t tiles[3];
        char *next = strchr(stage->title, '(');
        for (unsigned k = 0; k < 3; k++)
            tiles[k] = (uint32_t)strtoul(next + 1, &next, 10);
        for (unsigned k = 0; k < 3; k++)
            assert_int_equal(board_find(stage->board, tiles[k]),
                             board_find(before, tiles[(k + 1) % 3]));
        unsigned moved = 0;
        for (uint32_t cell = 0; cell < before->puzzle->cell_count; cell++)
            moved += before->tiles[cell] != stage->board->tiles[cell];
        assert_int_equal(moved, 3);
        before = stage->board;
    }
}

/* Once a stage has ended a row with a pair, that row is right on every later board. */
static void assert_finished_rows_stay(const fifteen_lesson *lesson, const fifteen_board *goal)
{
    uint32_t width = goal->puzzle->grid.width;
    const fifteen_stage *stage;
    for (size_t i = 0; (stage = fifteen_lesson_stage(lesson, i)); i++) {
        if (strncmp(stage->title, "Row ", 4) != 0 || !strstr(stage->title, "together"))
            continue;
        size_t first = (strtoul(stage->title + 4, NULL, 10) - 1) * width;
        for (size_t later = i; (stage = fifteen_lesson_stage(lesson, later)); later++)
            assert_memory_equal(stage->board->tiles + first, goal->tiles + first,
                                width * sizeof *goal->tiles);
    }
}

static void lessons_are_true_for_any_shape_and_goal(void **state)
{
    static const uint32_t sides[] = {2, 3, 4, 5, 7, 24};
    struct random random = {1};
    for (size_t round = 0; round < 4 * COUNT(sides) * COUNT(sides); round++) {
        struct grid grid = {sides[round % COUNT(sides)],
                            sides[round / COUNT(sides) % COUNT(sides)]};
        fifteen_board *goal = shuffled_board(*state, grid, &random);
        fifteen_board *board = round / COUNT(sides) / COUNT(sides) == 0
                                   ? walked_board(goal, random_below(&random, 20), &random)
                                   : solvable_board(goal, &random);
        fifteen_lesson *rows = lesson_for(board, goal, FIFTEEN_METHOD_ROWS);
        fifteen_lesson *cycles = lesson_for(board, goal, FIFTEEN_METHOD_CYCLES);
        assert_finished_rows_stay(rows, goal);
        assert_cycles_are_as_named(cycles, board);
        fifteen_lesson_free(rows);
        fifteen_lesson_free(cycles);
        fifteen_board_free(board);
        fifteen_board_free(goal);
    }
}

static void a_lesson_needs_its_own_board_and_a_method_that_has_one(void **state)
{
    static const char *const others[] = {"1 2 3/4 5 6/7 8 0", "0 1 2/3 4 5/6 7 8", "1 2/3 0"};
    fifteen_board *board = board_of(*state, "7 2 4/5 0 6/8 3 1");
    fifteen_board *goal = named_goal(*state, board->puzzle->grid, "last");
    fifteen_solution *greedy = constructed(board, goal, FIFTEEN_METHOD_GREEDY);
    fifteen_solution *rows = constructed(board, goal, FIFTEEN_METHOD_ROWS);
    fifteen_lesson *lesson;
    assert_int_equal(fifteen_lesson_create(greedy, board, NULL, &lesson), FIFTEEN_UNSUPPORTED);
    for (size_t i = 0; i < COUNT(others); i++) {
        fifteen_board *other = board_of(*state, others[i]);
        assert_int_equal(fifteen_lesson_create(rows, other, NULL, &lesson), FIFTEEN_BAD_INPUT);
        assert_null(lesson);
        fifteen_board_free(other);
    }
    assert_int_equal(fifteen_lesson_create(rows, board, board, &lesson), FIFTEEN_BAD_INPUT);
    fifteen_solution_free(rows);
    fifteen_solution_free(greedy);
    fifteen_board_free(goal);
    fifteen_board_free(board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_five_steps_are_named),
        cmocka_unit_test(a_single_three_cycle_is_one_conjugate),
        cmocka_unit_test(lessons_are_true_for_any_shape_and_goal),
        cmocka_unit_test(a_lesson_needs_its_own_board_and_a_method_that_has_one),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
