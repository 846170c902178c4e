#include "shortcuts.h"

#include "units.h"

#include <inttypes.h>
#include <string.h>

/* In text, longer runs are cut short; the JSON has them whole. */
enum { SHOWN_CHARACTERS = 64 };

/* Goes through the player's moves from one shortcut to the next. */
struct replay {
    const struct app *app;
    const fifteen_moves *moves;
    fifteen_notation notation;
    char *letters; /* The moves, one character each. */
    fifteen_board *board;
    uint64_t played;
};

/* A shortcut's two sides, as text. */
struct choice {
    char *played;
    char *shorter;
};

static uint64_t steps(const fifteen_moves *moves)
{
    return fifteen_moves_length(moves, FIFTEEN_METRIC_STM);
}

static struct choice describe(struct replay *replay, const fifteen_shortcut *shortcut)
{
    const struct app *app = replay->app;
    app_require(app, fifteen_board_play(replay->board, replay->moves, replay->played,
                                        shortcut->first - replay->played));
    replay->played = shortcut->first;

    fifteen_moves_options options = {.struct_size = sizeof options,
                                     .notation = FIFTEEN_NOTATION_BLANK};
    fifteen_moves *run;
    app_require(app, fifteen_moves_parse(app->context, replay->letters + shortcut->first,
                                         (size_t)shortcut->length, &options, &run));
    struct choice choice = {moves_text(app, run, replay->board, replay->notation),
                            moves_text(app, shortcut->moves, replay->board, replay->notation)};
    fifteen_moves_free(run);
    return choice;
}

static void print_side(const char *name, const char *text, bool inner)
{
    print_styled(STYLE_FAINT, "%s  %-8s", inner ? "  " : "", name);
    print(" %.*s%s\n", SHOWN_CHARACTERS, *text ? text : "(nothing)",
          strlen(text) > SHOWN_CHARACTERS ? "..." : "");
}

static void print_shortcut(const fifteen_shortcut *shortcut, struct choice choice, bool inner)
{
    print("%s %" PRIu64 "-%" PRIu64 ": ", inner ? "  Among them, moves" : "Moves",
          shortcut->first + 1, shortcut->first + shortcut->length);
    print_styled(STYLE_DOUBT, "%" PRIu64 " wasted", shortcut->length - steps(shortcut->moves));
    print("\n");
    print_side("played", choice.played, inner);
    print_side("shorter", choice.shorter, inner);
}

static json_t *shortcut_record(const fifteen_shortcut *shortcut, struct choice choice)
{
    json_t *record = json_object();
    record_count(record, "first", shortcut->first + 1);
    record_count(record, "last", shortcut->first + shortcut->length);
    record_count(record, "saved", shortcut->length - steps(shortcut->moves));
    record_text(record, "played", choice.played);
    record_text(record, "shorter", choice.shorter);
    return record;
}

/* The shortcuts go into the list or, if that is NULL, are printed; each is followed by the smaller
 * ones inside it. */
static void list_shortcuts(struct replay *replay, const fifteen_shortcut *shortcut, bool inner,
                           json_t *list)
{
    for (; shortcut; shortcut = shortcut->next) {
        struct choice choice = describe(replay, shortcut);
        json_t *record = list ? shortcut_record(shortcut, choice) : NULL;
        if (list)
            json_array_append_new(list, record);
        else
            print_shortcut(shortcut, choice, inner);
        fifteen_text_free(replay->app->context, choice.played);
        fifteen_text_free(replay->app->context, choice.shorter);
        if (!inner)
            list_shortcuts(replay, shortcut->inner, true,
                           list ? record_list(record, "inner") : NULL);
    }
}

static void print_summary(const char *text, uint64_t length, uint64_t original)
{
    if (length < original)
        print("\n");
    print_bytes(text, strlen(text));
    print("\n");
    print_styled(STYLE_STRONG, "%s move%s", format_count(length).text, plural(length));
    if (length < original)
        print(", down from %s\n", format_count(original).text);
    else
        print("; nothing shorter was found\n");
}

static void report(const struct app *app, const struct entry *entry, const fifteen_review *review,
                   struct replay *replay)
{
    const fifteen_moves *shorter = fifteen_review_moves(review);
    char *text = moves_text(app, shorter, entry->board, replay->notation);
    if (app->json) {
        json_t *record = record_of_board(app, entry->board, entry->goal);
        record_moves(record, text, replay->notation, steps(shorter), FIFTEEN_METRIC_STM);
        record_count(record, "original_length", steps(replay->moves));
        list_shortcuts(replay, fifteen_review_shortcuts(review), false,
                       record_list(record, "shortcuts"));
        record_print(record);
    } else {
        list_shortcuts(replay, fifteen_review_shortcuts(review), false, NULL);
        print_summary(text, steps(shorter), steps(replay->moves));
    }
    fifteen_text_free(app->context, text);
}

void shortcuts_report(struct app *app, const struct entry *entry, const fifteen_moves *moves,
                      fifteen_notation notation)
{
    fifteen_review_options options = {.struct_size = sizeof options,
                                      .effort = options_solving(app->arguments).effort};
    fifteen_review *review;
    fifteen_status status =
        fifteen_review_create(entry->board, moves, &options, &app->limits, &review);
    if (!review) {
        entry_fail(app, entry, status, fifteen_context_error(app->context));
        return;
    }
    struct replay replay = {
        .app = app,
        .moves = moves,
        .notation = notation,
        .letters = moves_text(app, moves, NULL, FIFTEEN_NOTATION_BLANK),
    };
    app_require(app, fifteen_board_copy(entry->board, &replay.board));
    report(app, entry, review, &replay);
    fifteen_board_free(replay.board);
    fifteen_text_free(app->context, replay.letters);
    fifteen_review_free(review);
}
