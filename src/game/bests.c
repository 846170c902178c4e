/* Personal bests: a document with a line for each goal and level. docs/internals/saved-games.md has
 * the format. */
#include "base/memory.h"
#include "game/document.h"
#include "game/game.h"
#include "text/format.h"

#include <inttypes.h>
#include <string.h>

static const char kind[] = "record list";

/* Makes the key of the game's line: "best", the level, the goal and "=". */
static fifteen_status make_key(const fifteen_game *game, char **key)
{
    struct text text = {.context = game->context};
    text_printf(&text, "best %d ", (int)game->state.level);
    text_append_board(&text, game->goal, false);
    text_printf(&text, " =");
    return text_finish(&text, key);
}

/* NULL opens as a list with no line. */
static fifteen_status open_records(struct document *document, fifteen_context *context,
                                   const char *records)
{
    *document = (struct document){.context = context, .kind = kind, .text = "", .next = ""};
    return records ? document_open(document, context, kind, records) : FIFTEEN_OK;
}

static fifteen_bests find_bests(struct document *document, const char *key)
{
    fifteen_bests bests = {.struct_size = sizeof bests};
    if (!document_find(document, key))
        return bests;
    bests.wins = document_number(document, UINT32_MAX);
    bests.moves = document_number(document, UINT32_MAX);
    bests.pushes = document_number(document, UINT32_MAX);
    bests.seconds = (double)document_number(document, MAX_MILLISECONDS) / 1000;
    document->damaged |= document_has_more(document);
    return bests;
}

static fifteen_status read_bests(fifteen_context *context, const char *records, const char *key,
                                 fifteen_bests *bests)
{
    struct document document;
    fifteen_status status = open_records(&document, context, records);
    if (status != FIFTEEN_OK)
        return status;
    *bests = find_bests(&document, key);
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

/* The most wins, and the least of each other figure. */
static fifteen_bests better_of(fifteen_bests a, fifteen_bests b)
{
    if (a.wins == 0 || b.wins == 0)
        return a.wins > 0 ? a : b;
    a.wins = a.wins > b.wins ? a.wins : b.wins;
    a.moves = a.moves < b.moves ? a.moves : b.moves;
    a.pushes = a.pushes < b.pushes ? a.pushes : b.pushes;
    a.seconds = fmin(a.seconds, b.seconds);
    return a;
}

static void write_line(struct text *text, const char *key, fifteen_bests bests)
{
    text_printf(text, "%s %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", key, bests.wins,
                bests.moves, bests.pushes, document_milliseconds(bests.seconds));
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
        fifteen_bests win = {.wins = bests.wins + (bests.wins < UINT32_MAX),
                             .moves = state->moves,
                             .pushes = state->pushes,
                             .seconds = state->seconds};
        write_line(&text, key, better_of(bests, win));
        status = document_finish(&text, updated);
    }
    memory_free(game->context, key);
    game->recorded = status == FIFTEEN_OK;
    return status;
}

/* Writes the lines of `records`, each joined with the line of its key in `other`. With `only_new`,
 * it leaves out those that `other` has. */
static fifteen_status merge_lines(struct text *text, struct document *records,
                                  struct document *other, bool only_new)
{
    for (const char *line = records->text; *line; line += strcspn(line, "\n") + 1) {
        if (strncmp(line, "best ", 5) != 0)
            continue;
        /* A wall in the goal is written "=" too, so the key ends at the last one. */
        size_t length = strcspn(line, "\n");
        while (length > 0 && line[length - 1] != '=')
            length--;
        char *key = memory_allocate(text->context, length + 1, 1);
        if (!key)
            return FAIL_NO_MEMORY(text->context);
        memcpy(key, line, length);
        fifteen_bests own = find_bests(records, key);
        records->damaged |= length == 0 || own.wins == 0;
        fifteen_bests found = find_bests(other, key);
        if (!only_new || found.wins == 0)
            write_line(text, key, better_of(own, found));
        memory_free(text->context, key);
    }
    return FIFTEEN_OK;
}

fifteen_status fifteen_game_merge_records(fifteen_context *context, const char *first,
                                          const char *second, char **merged)
{
    *merged = NULL;
    struct document documents[2];
    struct text text = {.context = context};
    fifteen_status status = open_records(&documents[0], context, first);
    if (status == FIFTEEN_OK)
        status = open_records(&documents[1], context, second);
    document_begin(&text, kind);
    for (size_t i = 0; i < 2 && status == FIFTEEN_OK; i++)
        status = merge_lines(&text, &documents[i], &documents[1 - i], i == 1);
    for (size_t i = 0; i < 2 && status == FIFTEEN_OK; i++)
        status = document_status(&documents[i]);
    if (status == FIFTEEN_OK)
        return document_finish(&text, merged);
    memory_free(context, text.bytes);
    return status;
}
