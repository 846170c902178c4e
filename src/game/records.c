/* Personal bests as text, a line for each goal and level. docs/play.md has the format. */
#include "game/game.h"

#include "base/memory.h"
#include "game/document.h"

#include <inttypes.h>
#include <string.h>

static const char kind[] = "record list";

/* "best", the level, the goal and "=": what a line begins with. */
static fifteen_status make_key(const fifteen_game *game, char **key)
{
    char *goal;
    struct text text = {.context = game->context};
    text.failed = fifteen_board_format(game->goal, &goal) != FIFTEEN_OK;
    if (goal)
        text_printf(&text, "best %d %s =", (int)game->state.level, goal);
    fifteen_text_free(game->context, goal);
    return text_finish(&text, key);
}

static fifteen_status read_bests(fifteen_context *context, const char *records, const char *key,
                                 fifteen_bests *bests)
{
    *bests = (fifteen_bests){.struct_size = sizeof *bests};
    struct document document;
    fifteen_status status = records ? document_open(&document, context, kind, records) : FIFTEEN_OK;
    if (!records || status != FIFTEEN_OK || !document_find(&document, key))
        return status;
    bests->wins = document_number(&document, UINT32_MAX);
    bests->moves = document_number(&document, UINT32_MAX);
    bests->pushes = document_number(&document, UINT32_MAX);
    bests->seconds = (double)document_number(&document, MAX_MILLISECONDS) / 1000;
    return document_status(&document);
}

fifteen_status fifteen_game_bests(const fifteen_game *game, const char *records,
                                  fifteen_bests *bests)
{
    fifteen_bests found;
    fifteen_status status = options_copy(game->context, &found, sizeof found, bests);
    if (status != FIFTEEN_OK)
        return status;
    char *key;
    found = (fifteen_bests){0};
    status = make_key(game, &key);
    if (status == FIFTEEN_OK)
        status = read_bests(game->context, records, key, &found);
    memory_free(game->context, key);
    found.struct_size = bests->struct_size;
    memcpy(bests, &found, found.struct_size);
    return status;
}

static void copy_other_lines(struct text *text, const char *records, const char *key)
{
    for (const char *line = records; line && *line;) {
        size_t length = strcspn(line, "\n") + 1;
        if (strncmp(line, "best ", 5) == 0 && strncmp(line, key, strlen(key)) != 0)
            text_append(text, line, length);
        line += length;
    }
}

static uint64_t best_of(const fifteen_bests *bests, uint64_t old, uint64_t now)
{
    return bests->wins > 0 && old < now ? old : now;
}

fifteen_status fifteen_game_record(fifteen_game *game, const char *records, char **updated)
{
    const fifteen_game_state *state = &game->state;
    *updated = NULL;
    if (!state->solved || state->assisted || state->level == FIFTEEN_LEVEL_GIVEN || game->recorded)
        return FIFTEEN_OK;
    char *key;
    fifteen_bests bests;
    fifteen_status status = make_key(game, &key);
    if (status == FIFTEEN_OK)
        status = read_bests(game->context, records, key, &bests);
    if (status == FIFTEEN_OK) {
        struct text text = {.context = game->context};
        document_begin(&text, kind);
        copy_other_lines(&text, records, key);
        text_printf(&text, "%s %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", key,
                    bests.wins + (bests.wins < UINT32_MAX),
                    best_of(&bests, bests.moves, state->moves),
                    best_of(&bests, bests.pushes, state->pushes),
                    best_of(&bests, document_milliseconds(bests.seconds),
                            document_milliseconds(state->seconds)));
        status = document_finish(&text, updated);
    }
    memory_free(game->context, key);
    game->recorded = status == FIFTEEN_OK;
    return status;
}
