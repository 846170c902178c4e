/* A game of Nim as text. docs/play.md has the format. */
#include "game/nim_game.h"

#include "base/memory.h"
#include "game/document.h"

#include <inttypes.h>

fifteen_status fifteen_nim_game_save(const fifteen_nim_game *game, char **saved)
{
    const fifteen_nim_game_state *state = &game->state;
    struct text text = {.context = game->context};
    document_begin(&text, "nim game");
    text_printf(&text, "options %d %d %d %" PRIu64 "\nplayed %u\nheaps", state->misere,
                (int)state->opponent, state->opponent_starts, game->seed, state->turns);
    for (size_t heap = 0; heap < state->heap_count; heap++)
        text_printf(&text, " %u", state->start[heap]);
    text_printf(&text, "\nturns");
    for (uint32_t turn = 0; turn < game->take_count; turn++)
        text_printf(&text, " %d-%d", game->takes[turn].heap + 1, game->takes[turn].stones);
    text_append_char(&text, '\n');
    return document_finish(&text, saved);
}

static fifteen_status read_game(struct document *document, fifteen_nim_game **game)
{
    fifteen_nim_game_options options = {.struct_size = sizeof options};
    document_seek(document, "options");
    options.misere = document_number(document, 1);
    options.opponent = (fifteen_opponent)document_number(document, FIFTEEN_OPPONENT_HUMAN);
    options.opponent_starts = document_number(document, 1);
    options.seed = document_number(document, UINT64_MAX);
    document_seek(document, "heaps");
    char *heaps = document_rest(document);
    options.heaps = heaps;
    fifteen_status status = heaps ? fifteen_nim_game_create(document->context, &options, game)
                                  : FAIL_NO_MEMORY(document->context);
    memory_free(document->context, heaps);

    for (document_seek(document, "turns"); status == FIFTEEN_OK && document_has_more(document);) {
        uint32_t heap = (uint32_t)document_number(document, MAX_HEAPS) - 1;
        status = nim_game_play(*game, heap, (uint32_t)document_number(document, MAX_STONES));
    }
    document_seek(document, "played");
    if (status == FIFTEEN_OK)
        nim_game_go_to_turn(*game, (uint32_t)document_number(document, (*game)->take_count));
    document->damaged |= status != FIFTEEN_OK;
    return status == FIFTEEN_NO_MEMORY ? status : document_status(document);
}

fifteen_status fifteen_nim_game_load(fifteen_context *context, const char *text,
                                     fifteen_nim_game **game)
{
    *game = NULL;
    struct document document;
    fifteen_status status = document_open(&document, context, "nim game", text);
    if (status == FIFTEEN_OK)
        status = read_game(&document, game);
    if (status != FIFTEEN_OK) {
        fifteen_nim_game_free(*game);
        *game = NULL;
    }
    return status;
}
