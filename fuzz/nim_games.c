/* A saved game of Nim without its checksum. One that loads can be played on, and saves as text that
 * loads. */
#include "support/documents.h"

#include <string.h>

static void check_saves(fifteen_context *context, const fifteen_nim_game *game)
{
    const fifteen_nim_game_state *state = fifteen_nim_game_view(game);
    for (size_t heap = 0; heap < state->heap_count; heap++)
        REQUIRE(state->heaps[heap] <= state->start[heap]);

    char *saved;
    char *saved_again;
    fifteen_nim_game *again;
    REQUIRE_OK(fifteen_nim_game_save(game, &saved));
    REQUIRE_OK(fifteen_nim_game_load(context, saved, &again));
    REQUIRE_OK(fifteen_nim_game_save(again, &saved_again));
    REQUIRE(strcmp(saved, saved_again) == 0);
    REQUIRE(memcmp(state->heaps, fifteen_nim_game_view(again)->heaps,
                   state->heap_count * sizeof *state->heaps) == 0);
    fifteen_nim_game_free(again);
    fifteen_text_free(context, saved);
    fifteen_text_free(context, saved_again);
}

static void check_game(fifteen_context *context, fifteen_nim_game *game)
{
    check_saves(context, game);
    while (fifteen_nim_game_redo(game))
        continue;
    if (fifteen_nim_game_view(game)->computer_to_move)
        REQUIRE_OK(fifteen_nim_game_reply(game));
    while (fifteen_nim_game_undo(game))
        continue;
    check_saves(context, game);
}

void fuzz_one(fifteen_context *context, struct input input)
{
    char *text = with_checksum(context, input);
    fifteen_nim_game *game;
    if (accepted(context, fifteen_nim_game_load(context, text, &game)))
        check_game(context, game);
    fifteen_nim_game_free(game);
    fifteen_text_free(context, text);
}
