/* A saved game without its checksum. One that loads can be played on, and saves as text that loads.
 */
#include "support/documents.h"

#include <string.h>

static void check_saves(fifteen_context *context, const fifteen_game *game)
{
    char *saved;
    char *saved_again;
    fifteen_game *again;
    REQUIRE_OK(fifteen_game_save(game, &saved));
    REQUIRE_OK(fifteen_game_load(context, saved, &again));
    REQUIRE_OK(fifteen_game_save(again, &saved_again));
    REQUIRE(strcmp(saved, saved_again) == 0);
    REQUIRE(fifteen_board_equal(fifteen_game_view(game)->board, fifteen_game_view(again)->board));
    fifteen_game_free(again);
    fifteen_text_free(context, saved);
    fifteen_text_free(context, saved_again);
}

/* Takes a hint only while a saved solution lasts, since otherwise it would start a search. */
static void follow_hints(fifteen_game *game)
{
    const fifteen_game_state *state = fifteen_game_view(game);
    for (int hints = 0; hints < 3 && state->to_go > 0 && !state->solved; hints++) {
        uint32_t from;
        uint32_t to;
        REQUIRE_OK(fifteen_game_hint(game, NULL, &from, &to));
        REQUIRE_OK(fifteen_game_move(game, from, to));
    }
}

static void check_game(fifteen_context *context, fifteen_game *game)
{
    const fifteen_game_state *state = fifteen_game_view(game);
    check_saves(context, game);
    follow_hints(game);
    fifteen_game_tick(game, 1);
    check_saves(context, game);
    while (fifteen_game_undo(game))
        continue;
    REQUIRE(state->moves == 0 && fifteen_board_equal(state->board, state->start));
    check_saves(context, game);
    while (fifteen_game_redo(game))
        continue;
    REQUIRE(state->solved == fifteen_board_equal(state->board, state->goal));
    check_saves(context, game);
}

void fuzz_one(fifteen_context *context, struct input input)
{
    char *text = with_checksum(context, input);
    fifteen_game *game;
    if (accepted(context, fifteen_game_load(context, text, &game)))
        check_game(context, game);
    fifteen_game_free(game);
    fifteen_text_free(context, text);
}
