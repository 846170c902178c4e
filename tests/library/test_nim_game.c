#include "support/support.h"

static fifteen_nim_game *begun(fifteen_context *context, fifteen_nim_game_options options)
{
    fifteen_nim_game *game;
    options.struct_size = sizeof options;
    assert_ok(fifteen_nim_game_create(context, &options, &game));
    return game;
}

/* Whether the player to move can win, by trying every move. It leaves the game as it was. */
static bool can_win(fifteen_nim_game *game)
{
    const fifteen_nim_game_state *view = fifteen_nim_game_view(game);
    bool wins = view->over && view->misere;
    for (uint32_t heap = 0; heap < view->heap_count; heap++) {
        for (uint32_t stones = 1; stones <= view->heaps[heap]; stones++) {
            assert_ok(fifteen_nim_game_take(game, heap, stones));
            wins |= !can_win(game);
            assert_true(fifteen_nim_game_undo(game));
        }
    }
    uint32_t heap;
    uint32_t stones;
    assert_int_equal(view->winner == view->to_move, wins);
    assert_int_equal(fifteen_nim_game_hint(game, &heap, &stones) == FIFTEEN_OK,
                     wins && !view->over);
    return wins;
}

static void the_winner_is_the_game_trees(void **state)
{
    for (unsigned misere = 0; misere < 2; misere++) {
        fifteen_nim_game *game = begun(
            *state, (fifteen_nim_game_options){
                        .heaps = "1 1 3 4", .misere = misere, .opponent = FIFTEEN_OPPONENT_HUMAN});
        assert_true(can_win(game));
        fifteen_nim_game_free(game);
    }
}

/* The person follows hints where there are any, and otherwise takes one stone. */
static unsigned winner_of(fifteen_context *context, fifteen_nim_game_options options)
{
    fifteen_nim_game *game = begun(context, options);
    const fifteen_nim_game_state *view = fifteen_nim_game_view(game);
    while (!view->over) {
        uint32_t heap;
        uint32_t stones;
        if (fifteen_nim_game_hint(game, &heap, &stones) != FIFTEEN_OK)
            for (heap = 0, stones = 1; view->heaps[heap] == 0;)
                heap++;
        assert_ok(view->computer_to_move ? fifteen_nim_game_reply(game)
                                         : fifteen_nim_game_take(game, heap, stones));
    }
    unsigned winner = view->winner;
    fifteen_nim_game_free(game);
    return winner;
}

static void the_starter_wins_a_deal_unless_it_is_fallible(void **state)
{
    unsigned upsets = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        fifteen_nim_game_options options = {.misere = seed % 2, .seed = seed};
        assert_int_equal(winner_of(*state, options), 0);
        options.opponent_starts = true;
        assert_int_equal(winner_of(*state, options), 1);
        options.opponent = FIFTEEN_OPPONENT_FALLIBLE;
        upsets += winner_of(*state, options) == 0;
    }
    assert_in_range(upsets, 10, 39);
}

static const char version_1[] = "fifteen nim game 1\n"
                                "options 0 0 0 7\n"
                                "played 0\n"
                                "heaps 3 4 5\n"
                                "turns 2-1 3-5\n"
                                "check c772c8e76cd8a9d6\n";

static void undo_skips_the_computers_turn_and_a_save_keeps_it_all(void **state)
{
    fifteen_nim_game *game = begun(*state, (fifteen_nim_game_options){.heaps = "3 4 5", .seed = 7});
    assert_int_equal(fifteen_nim_game_take(game, 0, 4), FIFTEEN_BAD_INPUT);
    assert_int_equal(fifteen_nim_game_reply(game), FIFTEEN_BAD_INPUT);
    assert_ok(fifteen_nim_game_take(game, 1, 1));
    assert_int_equal(fifteen_nim_game_take(game, 1, 1), FIFTEEN_BAD_INPUT);
    assert_ok(fifteen_nim_game_reply(game));
    assert_true(fifteen_nim_game_undo(game));
    char *text;
    assert_ok(fifteen_nim_game_save(game, &text));
    assert_string_equal(text, version_1);
    fifteen_text_free(*state, text);
    fifteen_nim_game_free(game);

    assert_ok(fifteen_nim_game_load(*state, version_1, &game));
    const fifteen_nim_game_state *view = fifteen_nim_game_view(game);
    assert_true(view->turns == 0 && view->nim_sum == 2 && view->column_count == 3 &&
                view->ones[2] == 2);
    assert_true(fifteen_nim_game_redo(game));
    assert_true(view->turns == 2 && view->nim_sum == 0 && view->to_move == 0);
    fifteen_nim_game_free(game);
}

static void heaps_past_the_limits_are_refused(void **state)
{
    static const char *const heaps[] = {
        "", "0 0", "3 x", "256", "99999999999999999999999", "1 1 1 1 1 1 1 1 1 1 1 1 1"};
    for (size_t i = 0; i < COUNT(heaps); i++) {
        fifteen_nim_game_options options = {.struct_size = sizeof options, .heaps = heaps[i]};
        fifteen_nim_game *game;
        assert_int_equal(fifteen_nim_game_create(*state, &options, &game),
                         i < 3 ? FIFTEEN_BAD_INPUT : FIFTEEN_UNSUPPORTED);
        assert_null(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_winner_is_the_game_trees),
        cmocka_unit_test(the_starter_wins_a_deal_unless_it_is_fallible),
        cmocka_unit_test(undo_skips_the_computers_turn_and_a_save_keeps_it_all),
        cmocka_unit_test(heaps_past_the_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
