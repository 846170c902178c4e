/* Reading moves, and the operations on them. */
#include "support/ration.h"
#include "support/support.h"

#include "model/board.h"
#include "model/moves.h"

#include <stdio.h>
#include <string.h>

static fifteen_status parse(fifteen_context *context, const char *text, fifteen_notation notation,
                            const fifteen_board *board, bool ends_on_board, fifteen_moves **moves)
{
    fifteen_moves_options options = {sizeof options, notation, board, ends_on_board};
    return fifteen_moves_parse(context, text, strlen(text), &options, moves);
}

static void assert_becomes(fifteen_context *context, const char *text,
                           void (*operation)(fifteen_moves *moves), const char *expected)
{
    fifteen_moves *moves;
    char *written;
    assert_ok(parse(context, text, FIFTEEN_NOTATION_TILE, NULL, false, &moves));
    if (operation)
        operation(moves);
    assert_ok(fifteen_moves_format(moves, NULL, FIFTEEN_NOTATION_TILE, &written));
    assert_string_equal(written, expected);
    fifteen_text_free(context, written);
    fifteen_moves_free(moves);
}

static void letters_have_many_spellings(void **state)
{
    static const char *const spellings[] = {"R2ULD",
                                            "rruld",
                                            "R R U\r\nL D # done\n",
                                            "['Right', 'right', 'UP', 'left', 'down']",
                                            "→2↑←↓",
                                            "\xef\xbb\xbfR1RULD"};
    for (size_t i = 0; i < COUNT(spellings); i++)
        assert_becomes(*state, spellings[i], NULL, "R2ULD");
}

static void operations_give_known_results(void **state)
{
    assert_becomes(*state, "R2ULD", fifteen_moves_invert, "URDL2");
    assert_becomes(*state, "R2UL", fifteen_moves_invert, "RDL2");
    assert_becomes(*state, "R2ULD", fifteen_moves_transpose, "D2LUR");
    assert_becomes(*state, "R3UDL2DRLU", fifteen_moves_simplify, "R");
    assert_becomes(*state, "", fifteen_moves_invert, "");
}

static void errors_name_the_move_and_the_cause(void **state)
{
    static const struct {
        const char *text, *error;
        fifteen_notation notation;
        bool backwards;
    } cases[] = {
        {"R2DR", "move 4 (R) is illegal: the blank is in the left column"},
        {"lU3", "move 4 (u) is illegal", FIFTEEN_NOTATION_BLANK},
        {"DL", "move 1 (D) cannot be undone", FIFTEEN_NOTATION_TILE, true},
        {"RD\nRx", "\"x\" at line 2, column 2"},
        {"R0", "repeat count"},
        {"rig", "the moves lack a move"},
        {"R1000000", "limit of 999,999"},
        {"R18446744073709551617", "limit of 999,999"},
        {"8 7 6", "move 3 (tile 6) is illegal: that tile is not next", FIFTEEN_NOTATION_NUMBERS},
        {"9", "no such tile", FIFTEEN_NOTATION_NUMBERS},
        {"8-9", "\"-\" at column 2", FIFTEEN_NOTATION_NUMBERS},
        {"8-9 8-9", "move 2 (8-9) is illegal", FIFTEEN_NOTATION_CELLS},
        {"8-9 7-8 6-7", "not neighbours", FIFTEEN_NOTATION_CELLS},
        {"10-9", "no such cell", FIFTEEN_NOTATION_CELLS},
        {"8-9 7", "lack the dash", FIFTEEN_NOTATION_CELLS},
    };
    fifteen_board *board = board_of(*state, "1 2 3/4 5 6/7 8 0");
    for (size_t i = 0; i < COUNT(cases); i++) {
        fifteen_moves *moves;
        assert_int_not_equal(
            parse(*state, cases[i].text, cases[i].notation, board, cases[i].backwards, &moves),
            FIFTEEN_OK);
        assert_null(moves);
        if (!strstr(fifteen_context_error(*state), cases[i].error))
            fail_msg("%s gave: %s", cases[i].text, fifteen_context_error(*state));
    }
    fifteen_board_free(board);
}

static void too_many_moves_are_refused(void **state)
{
    char text[501 * 7 + 1] = "";
    fifteen_moves *moves;
    for (size_t i = 0; i < 501; i++)
        memcpy(text + 7 * i, "R999999", 8);
    assert_int_equal(parse(*state, text, FIFTEEN_NOTATION_TILE, NULL, false, &moves),
                     FIFTEEN_UNSUPPORTED);
}

static void walk(const fifteen_board *board, fifteen_moves *moves, struct random *random)
{
    uint32_t blank = board_find(board, BLANK);
    for (uint32_t tries = random_below(random, 80); tries > 0; tries--) {
        enum direction way = (enum direction)random_below(random, DIRECTIONS);
        if (grid_can_step(board->puzzle->grid, blank, way)) {
            blank = grid_step(board->puzzle->grid, blank, way);
            moves_push(moves, way);
        }
    }
}

static void assert_round_trips(const fifteen_board *start, const fifteen_board *end,
                               const fifteen_moves *moves, fifteen_notation notation)
{
    char *text;
    assert_ok(fifteen_moves_format(moves, start, notation, &text));
    for (int backwards = 0; backwards < 2; backwards++) {
        fifteen_moves *read;
        assert_ok(parse(moves->context, text, notation, backwards ? end : start, backwards, &read));
        assert_int_equal(read->length, moves->length);
        assert_memory_equal(read->steps, moves->steps, moves->length);
        fifteen_moves_free(read);
    }
    fifteen_text_free(moves->context, text);
}

static void random_walks_survive_every_notation_and_operation(void **state)
{
    struct random random = {3};
    for (int round = 0; round < 500; round++) {
        struct grid grid = {1 + random_below(&random, 6), 1 + random_below(&random, 6)};
        fifteen_board *start = shuffled_board(*state, grid, &random);
        fifteen_board *end;
        fifteen_moves moves = {.context = *state};
        walk(start, &moves, &random);
        assert_ok(fifteen_board_copy(start, &end));
        assert_ok(fifteen_board_play(end, &moves, 0, moves.length));
        assert_solves(start, end, &moves);
        for (int notation = 0; notation <= FIFTEEN_NOTATION_CELLS; notation++)
            assert_round_trips(start, end, &moves, (fifteen_notation)notation);

        fifteen_moves_invert(&moves);
        assert_solves(end, start, &moves);
        fifteen_moves_simplify(&moves);
        assert_solves(end, start, &moves);
        for (size_t i = 1; i < moves.length; i++)
            assert_int_not_equal(moves.steps[i], direction_reversed(moves.steps[i - 1]));
        moves_clear(&moves);
        fifteen_board_free(start);
        fifteen_board_free(end);
    }
}

static void illegal_repeats_take_no_memory(void **state)
{
    (void)state;
    struct ration ration;
    fifteen_context *context = rationed_context(&ration);
    fifteen_board *board = board_of(context, "1 2/3 0");
    fifteen_moves *moves;
    for (int backwards = 0; backwards < 2; backwards++)
        assert_int_equal(
            parse(context, "R999999L999999", FIFTEEN_NOTATION_TILE, board, backwards, &moves),
            FIFTEEN_BAD_INPUT);
    assert_true(ration.largest < 100000);
    fifteen_board_free(board);
    fifteen_context_free(context);
}

/* Playing them one step at a time, or undoing them so, must stop at the move that is named. */
static void runs_are_illegal_where_their_steps_are(void **state)
{
    struct random random = {9};
    for (int round = 0; round < 2000; round++) {
        char text[16] = "";
        for (size_t i = 0, end = 2 * random_below(&random, 6); i < end; i += 2) {
            text[i] = "UDLR"[random_below(&random, 4)];
            text[i + 1] = "11124"[random_below(&random, 5)];
        }
        bool backwards = round % 2;
        fifteen_board *board = shuffled_board(*state, (struct grid){4, 3}, &random);
        fifteen_board *played;
        fifteen_moves *moves;
        assert_ok(fifteen_board_copy(board, &played));
        assert_ok(parse(*state, text, FIFTEEN_NOTATION_TILE, NULL, false, &moves));
        if (backwards)
            fifteen_moves_invert(moves);
        size_t length = moves->length;
        size_t legal = 0;
        while (legal < length && fifteen_board_play(played, moves, legal, 1) == FIFTEEN_OK)
            legal++;
        fifteen_moves_free(moves);

        char named[32];
        snprintf(named, sizeof named, "move %zu (", backwards ? length - legal : legal + 1);
        assert_int_equal(parse(*state, text, FIFTEEN_NOTATION_TILE, board, backwards, &moves),
                         legal == length ? FIFTEEN_OK : FIFTEEN_BAD_INPUT);
        assert_true(legal == length || strstr(fifteen_context_error(*state), named));
        fifteen_moves_free(moves);
        fifteen_board_free(played);
        fifteen_board_free(board);
    }
}

static void assert_cells(fifteen_context *context, const char *start, const char *text,
                         const uint32_t expected[6])
{
    fifteen_board *board;
    fifteen_board *goal;
    fifteen_moves *moves;
    uint32_t cells[6] = {0};
    assert_ok(fifteen_board_parse(context, start, NULL, &board, &goal));
    assert_ok(parse(context, text, fifteen_board_notation(board), board, false, &moves));
    assert_ok(fifteen_moves_cells(moves, board, 0, 3, cells));
    assert_memory_equal(cells, expected, sizeof cells);
    assert_ok(fifteen_moves_cells(moves, board, 3, 0, NULL));
    assert_int_equal(fifteen_moves_cells(moves, board, 1, 3, cells), FIFTEEN_BAD_INPUT);
    assert_int_equal(fifteen_moves_cells(moves, board, 2, 1, cells), FIFTEEN_BAD_INPUT);
    assert_non_null(strstr(fifteen_context_error(context), "move 3"));

    assert_ok(fifteen_board_play(board, moves, 0, 1));
    assert_ok(fifteen_moves_cells(moves, board, 1, 2, cells));
    assert_memory_equal(cells, expected + 2, 4 * sizeof *cells);
    fifteen_moves_free(moves);
    fifteen_board_free(board);
    fifteen_board_free(goal);
}

static void moves_tell_their_cells(void **state)
{
    assert_cells(*state, "1 2 3/4 5 0", "RDL", (uint32_t[]){4, 5, 1, 4, 2, 1});
    assert_cells(*state, "cycle:4:1 2 3 0", "1-4 2-1 3-2", (uint32_t[]){0, 3, 1, 0, 2, 1});
    assert_cells(*state, "1 2 3/4 0 0", "2-5 3-6 1-2", (uint32_t[]){1, 4, 2, 5, 0, 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_have_many_spellings),
        cmocka_unit_test(operations_give_known_results),
        cmocka_unit_test(errors_name_the_move_and_the_cause),
        cmocka_unit_test(too_many_moves_are_refused),
        cmocka_unit_test(illegal_repeats_take_no_memory),
        cmocka_unit_test(runs_are_illegal_where_their_steps_are),
        cmocka_unit_test(moves_tell_their_cells),
        cmocka_unit_test(random_walks_survive_every_notation_and_operation),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
