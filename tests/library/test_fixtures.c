/* Games that a release has saved, which every later one must open. */
#include "support/support.h"

#include <stdio.h>
#include <string.h>

struct fixture {
    char text[1024];
};

static struct fixture fixture(const char *path)
{
    struct fixture fixture = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_in_range(fread(fixture.text, 1, sizeof fixture.text, file), 1, sizeof fixture.text - 1);
    fclose(file);
    return fixture;
}

static void assert_board(fifteen_context *context, const fifteen_board *board, const char *expected)
{
    char *text;
    assert_ok(fifteen_board_format(board, &text));
    assert_string_equal(text, expected);
    fifteen_text_free(context, text);
}

static void a_game_of_version_1(void **state)
{
    fifteen_game *game;
    assert_ok(fifteen_game_load(*state, fixture(FIXTURES "/game-1.txt").text, &game));
    const fifteen_game_state *view = fifteen_game_view(game);
    assert_board(*state, view->goal, "1 2 3/4 5 6/7 8 0");
    assert_board(*state, view->start, "2 3 6/1 5 0/4 7 8");
    assert_board(*state, view->board, "2 3 0/1 5 6/4 7 8");
    assert_true(view->level == FIFTEEN_LEVEL_EASY && view->seconds == 12.345);
    assert_true(view->moves == 5 && view->pushes == 3 && view->assisted && !view->solved);
    assert_true(view->to_go == 6 && view->to_go_is_shortest);
    assert_true(view->best_known == 7 && view->lower_bound == 7 && view->loss_count == 1);
    const fifteen_loss *loss = fifteen_game_loss(game, 0);
    assert_true(loss->first == 0 && loss->length == 4 && loss->shorter == 0);

    assert_true(fifteen_game_redo(game) && !view->can_redo);
    assert_board(*state, view->board, "2 0 3/1 5 6/4 7 8");
    static const uint64_t moves_before_each_turn[] = {5, 4, 2, 0};
    for (size_t i = 0; i < COUNT(moves_before_each_turn); i++)
        assert_true(fifteen_game_undo(game) && view->moves == moves_before_each_turn[i]);
    fifteen_game_free(game);
}

static void its_hints_go_on(void **state)
{
    static const uint32_t cells[] = {2, 1, 0, 3, 6, 7, 8};
    fifteen_game *game;
    assert_ok(fifteen_game_load(*state, fixture(FIXTURES "/game-1.txt").text, &game));
    for (size_t i = 1; i < COUNT(cells); i++) {
        uint32_t from;
        uint32_t to;
        assert_int_equal(fifteen_game_view(game)->to_go, COUNT(cells) - i);
        assert_ok(fifteen_game_hint(game, NULL, &from, &to));
        assert_true(from == cells[i] && to == cells[i - 1]);
        assert_ok(fifteen_game_move(game, from, to));
    }
    assert_true(fifteen_game_view(game)->solved);
    fifteen_game_free(game);
}

static void a_game_of_version_1_with_colours_on_a_graph(void **state)
{
    fifteen_game *game;
    assert_ok(fifteen_game_load(*state, fixture(FIXTURES "/game-1-graph.txt").text, &game));
    const fifteen_game_state *view = fifteen_game_view(game);
    assert_board(*state, view->goal, "torus:3x2:1 1 2/3 0 0");
    assert_board(*state, view->start, "torus:3x2:1 0 2/3 1 0");
    assert_board(*state, view->board, "torus:3x2:1 0 2/0 1 3");
    assert_true(view->level == FIFTEEN_LEVEL_GIVEN && view->seconds == 0.5 && view->moves == 1);
    assert_true(!view->assisted && !view->can_redo && view->to_go == 0 && view->best_known == 0);
    fifteen_game_free(game);
}

static void a_game_of_nim_of_version_1(void **state)
{
    fifteen_nim_game *game;
    assert_ok(fifteen_nim_game_load(*state, fixture(FIXTURES "/nim-game-1.txt").text, &game));
    const fifteen_nim_game_state *view = fifteen_nim_game_view(game);
    assert_true(view->misere && view->opponent == FIFTEEN_OPPONENT_FALLIBLE);
    assert_true(view->opponent_starts && view->heap_count == 3 && view->turns == 3);
    assert_memory_equal(view->start, ((uint32_t[]){3, 4, 200}), 3 * sizeof(uint32_t));
    assert_memory_equal(view->heaps, ((uint32_t[]){3, 3, 0}), 3 * sizeof(uint32_t));

    char *saved; /* Only this shows the seed. */
    assert_ok(fifteen_nim_game_save(game, &saved));
    assert_non_null(strstr(saved, " 18446744073709551615\n"));
    fifteen_text_free(*state, saved);

    assert_true(fifteen_nim_game_redo(game) && !view->can_redo);
    assert_memory_equal(view->heaps, ((uint32_t[]){2, 2, 0}), 3 * sizeof(uint32_t));
    assert_true(fifteen_nim_game_undo(game) && fifteen_nim_game_undo(game) && !view->can_undo);
    assert_memory_equal(view->heaps, ((uint32_t[]){3, 4, 7}), 3 * sizeof(uint32_t));
    fifteen_nim_game_free(game);
}

static void a_record_list_of_version_1(void **state)
{
    static const struct {
        const char *goal;
        fifteen_level level;
        uint64_t wins, moves, pushes;
        double seconds;
    } lines[] = {
        {"1 2 3/4 5 6/7 8 0", FIFTEEN_LEVEL_EASY, 2, 7, 4, 7.25},
        {"1 2 3/4 5 6/7 8 0", FIFTEEN_LEVEL_MEDIUM, 0, 0, 0, 0},
        {"1 2 3/4 5 6/7 8 0", FIFTEEN_LEVEL_HARD, 1, 24, 22, 61.5},
        {"theta0:1 2 3 4 5 6 0", FIFTEEN_LEVEL_EASY, 1, 6, 6, 3},
    };
    for (size_t i = 0; i < COUNT(lines); i++) {
        fifteen_board *goal;
        fifteen_game *game;
        fifteen_bests bests = {.struct_size = sizeof bests};
        assert_ok(fifteen_board_parse(*state, lines[i].goal, NULL, &goal, NULL));
        assert_ok(fifteen_game_deal(goal, lines[i].level, 1, &game));
        assert_ok(fifteen_game_bests(game, fixture(FIXTURES "/record-list-1.txt").text, &bests));
        assert_true(bests.wins == lines[i].wins && bests.moves == lines[i].moves);
        assert_true(bests.pushes == lines[i].pushes && bests.seconds == lines[i].seconds);
        fifteen_game_free(game);
        fifteen_board_free(goal);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_of_version_1),
        cmocka_unit_test(its_hints_go_on),
        cmocka_unit_test(a_game_of_version_1_with_colours_on_a_graph),
        cmocka_unit_test(a_game_of_nim_of_version_1),
        cmocka_unit_test(a_record_list_of_version_1),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
