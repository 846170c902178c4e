/* fifteen moves */
#include "shortcuts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum verb { LENGTH, INVERT, SIMPLIFY, TRANSPOSE, CONVERT, SHORTEN };
static const char *const verbs[] = {"length",  "invert",  "simplify", "transpose",
                                    "convert", "shorten", NULL};

static const struct option option_board = {"board", "INPUT",
                                           "The board that the moves start from: shorten needs "
                                           "it,\nas does converting to or from numbers and cells"};
static const struct option option_to = {"to", "NAME",
                                        "The notation to write; by default, the one that was read"};

struct working {
    struct app *app;
    enum verb verb;
    fifteen_metric metric;
    struct script given; /* Played on each of --board's boards; if there is none, their own are. */
};

/* Replaces a board by its mirror image, whose tiles keep their numbers. */
static void transpose_board(const struct app *app, fifteen_board **board)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(*board);
    size_t width = fifteen_puzzle_side(puzzle, 0);
    size_t height = fifteen_puzzle_side(puzzle, 1);
    uint32_t *tiles = allocated(calloc(width * height, sizeof *tiles));
    for (size_t cell = 0; cell < width * height; cell++)
        tiles[cell % width * height + cell / width] = fifteen_board_tiles(*board)[cell];

    char name[48];
    fifteen_puzzle *mirrored;
    snprintf(name, sizeof name, "%zux%zu", height, width);
    app_require(app, fifteen_puzzle_create(app->context, name, &mirrored));
    fifteen_board_free(*board);
    app_require(app, fifteen_board_create(mirrored, tiles, width * height, board));
    fifteen_puzzle_free(mirrored);
    free(tiles);
}

/* Changes the moves, and the entry's board so that they still start from it. */
static void transform(const struct working *working, struct entry *entry, fifteen_moves *moves)
{
    const struct app *app = working->app;
    if (working->verb == INVERT) {
        uint64_t steps = fifteen_moves_length(moves, FIFTEEN_METRIC_STM);
        if (entry->board)
            app_require(app, fifteen_board_play(entry->board, moves, 0, steps));
        fifteen_moves_invert(moves);
    } else if (working->verb == SIMPLIFY) {
        fifteen_moves_simplify(moves);
    } else if (working->verb == TRANSPOSE) {
        fifteen_moves_transpose(moves);
        if (entry->board) {
            transpose_board(app, &entry->board);
            transpose_board(app, &entry->goal);
        }
    }
}

static void report(const struct working *working, const struct entry *entry,
                   const fifteen_moves *moves, fifteen_notation notation)
{
    const struct app *app = working->app;
    uint64_t length = fifteen_moves_length(moves, working->metric);
    if (working->verb == LENGTH && !app->json) {
        print("%" PRIu64 "\n", length);
        return;
    }
    char *text = moves_text(app, moves, entry->board, notation);
    if (app->json) {
        json_t *record =
            entry->board ? record_of_board(app, entry->board, entry->goal) : json_object();
        record_moves(record, text, notation, length, working->metric);
        record_print(record);
    } else {
        print_bytes(text, strlen(text));
        print_bytes("\n", 1);
    }
    fifteen_text_free(app->context, text);
}

/* With --puzzle in place of a board, the moves are a solve, and undoing them gives the board. */
static bool read_solve(struct app *app, struct entry *entry, struct script script,
                       struct played *played)
{
    entry->goal = app_goal(app, app->puzzle);
    app_require(app, fifteen_board_copy(entry->goal, &entry->board));
    if (!script_read(app, entry, script, true, played))
        return false;
    fifteen_moves_invert(played->moves);
    app_require(app, fifteen_board_play(entry->board, played->moves, 0,
                                        fifteen_moves_length(played->moves, FIFTEEN_METRIC_STM)));
    fifteen_moves_invert(played->moves);
    return true;
}

static bool needs_board(const struct working *working, fifteen_notation from, fifteen_notation to)
{
    if (working->verb == SHORTEN)
        return true;
    if (shows_directions(from))
        return !shows_directions(to);
    return to != from || working->verb == TRANSPOSE || working->metric != FIFTEEN_METRIC_STM;
}

/* The entry may have no board. Its boards may be changed or replaced. */
static void work_on(const struct working *working, struct entry *entry, struct script script)
{
    struct app *app = working->app;
    struct played played;
    if (!entry->board && app->puzzle ? !read_solve(app, entry, script, &played)
                                     : !script_read(app, entry, script, false, &played))
        return;
    fifteen_notation to = played.notation;
    if (arguments_have(app->arguments, &option_to))
        to = (fifteen_notation)arguments_choice(app->arguments, &option_to, notation_names);

    if (!entry->board && needs_board(working, played.notation, to)) {
        entry_fail(app, entry, FIFTEEN_BAD_INPUT,
                   "this needs the board: give --board or, for moves that solve one, --puzzle");
    } else if (working->verb == TRANSPOSE && entry->board &&
               fifteen_board_notation(entry->board) != FIFTEEN_NOTATION_TILE) {
        entry_fail(app, entry, FIFTEEN_UNSUPPORTED,
                   "only moves on a flat grid with one blank can be transposed");
    } else if (working->verb == SHORTEN) {
        shortcuts_report(app, entry, played.moves, to);
    } else {
        transform(working, entry, played.moves);
        if (notation_serves(app, entry, played.moves, to))
            report(working, entry, played.moves, to);
    }
    fifteen_moves_free(played.moves);
}

static void work_on_chunk(void *user, const struct chunk *chunk)
{
    const struct working *working = user;
    for (size_t i = 0; i < chunk->count && !app_stopping(); i++) {
        struct entry *entry = &chunk->entries[i];
        if (entry_good(working->app, entry))
            work_on(working, entry, working->given.text ? working->given : script_of_entry(entry));
    }
}

static void work_on_record(const struct working *working, struct entry *entry, const json_t *record,
                           const char *text, size_t length)
{
    struct app *app = working->app;
    fifteen_reader_options options = {
        .struct_size = sizeof options, .puzzle = app->puzzle, .goal = app->goal};
    fifteen_status status = FIFTEEN_OK;
    if (json_object_get(record, "board") || json_object_get(record, "error")) {
        char *alone = allocated(strndup(text, length));
        status = fifteen_board_parse(app->context, alone, &options, &entry->board, &entry->goal);
        free(alone);
    }
    if (status == FIFTEEN_OK)
        work_on(working, entry, script_of_record(record));
    else
        entry_fail(app, entry, status, fifteen_context_error(app->context));
}

/* A line, and those after it that are indented or close it. */
static size_t broken_record_length(const char *text)
{
    size_t length = strcspn(text, "\r\n");
    for (;;) {
        size_t next = length + strspn(text + length, "\r\n");
        if (!text[next] || !strchr(" \t}", text[next]) ||
            text[next + strspn(text + next, " \t")] == '{')
            return length;
        length = next + strcspn(text + next, "\r\n");
    }
}

/* Records may be one to a line, indented or in a list, and need not have a board. */
static void work_on_records(const struct working *working, const char *text)
{
    uint64_t line = 1;
    while (*text && !app_stopping()) {
        size_t length = strspn(text, " \t\r\n[,]");
        if (length == 0) {
            struct entry entry = {.line = line};
            json_error_t error;
            json_t *record = json_loads(text, JSON_DISABLE_EOF_CHECK, &error);
            length = record ? (size_t)error.position : broken_record_length(text);
            if (record)
                work_on_record(working, &entry, record, text, length);
            else
                entry_fail(working->app, &entry, FIFTEEN_BAD_INPUT, script_json_fault(&error));
            json_decref(record);
            fifteen_board_free(entry.board);
            fifteen_board_free(entry.goal);
        }
        for (; length > 0; length--, text++)
            line += text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
    }
}

/* Without --board the text is the moves, or records. */
static void work_on_text(const struct working *working, const char *text)
{
    if (script_is_json(text)) {
        work_on_records(working, text);
        return;
    }
    struct entry entry = {.line = 1};
    work_on(working, &entry, working->given);
    fifteen_board_free(entry.board);
    fifteen_board_free(entry.goal);
}

static void run(struct app *app)
{
    const struct arguments *arguments = app->arguments;
    struct working working = {
        .app = app,
        .verb = (enum verb)choose("verb", arguments->operands[0], verbs),
        .metric = (fifteen_metric)arguments_choice(arguments, &option_metric, metric_names),
    };
    arguments_choice(arguments, &option_notation, notation_names);
    if (working.verb == CONVERT || arguments_have(arguments, &option_to))
        choose("notation for --to", arguments_text(arguments, &option_to), notation_names);
    if (working.verb == SHORTEN && working.metric != FIFTEEN_METRIC_STM)
        die(EXIT_BAD_INPUT, "shorten works only in the stm metric");

    const char *board = arguments_text(arguments, &option_board);
    size_t words = arguments->operand_count - 1;
    char *text = NULL;
    if (words > 0 || !board)
        text =
            script_load((const char *const *)arguments->operands + 1, words, &working.given.length);
    working.given.text = text;
    if (board) {
        json_t *record = script_unwrap(&working.given);
        char *input = allocated(strdup(board));
        app->wants_moves = !text;
        input_read(app, &input, 1, work_on_chunk, &working);
        free(input);
        json_decref(record);
    } else {
        work_on_text(&working, text);
    }
    free(text);
}

static const struct option *const options[] = {
    &option_board,  &option_notation, &option_to,     &option_metric, &option_goal, &option_puzzle,
    &option_blanks, &option_time,     &option_effort, &option_json,   NULL};

static const struct example examples[] = {
    {"Count pushes, as players do", "fifteen moves length --metric mtm R2U2LD"},
    {"The moves that undo these", "fifteen moves invert R2U2LD"},
    {"As a programming judge wants them", "fifteen moves convert --to blank R2U2LD"},
    {"As the tiles to slide", "fifteen moves convert --to numbers --board '1 2 3/0 5 6/4 7 8' UL2"},
    {"Where a 3x3 solve wasted moves", "fifteen moves shorten --puzzle 3x3 RDLURDLURDLURDLU"},
    {NULL, NULL},
};

static const struct offer offers[] = {{NULL, verbs}, {&option_to, notation_names}, {NULL, NULL}};

const struct command moves_command = {
    .name = "moves",
    .operands = "VERB [MOVES]",
    .summary = "Count, invert, simplify, transpose, convert or shorten moves",
    .details = "  length     Count the moves\n"
               "  invert     Give the moves that undo them\n"
               "  simplify   Remove each move that the next one undoes\n"
               "  transpose  Mirror them in the diagonal from the top left\n"
               "  convert    Write them in the notation that --to names\n"
               "  shorten    Show where moves were wasted, and what was shorter\n\n" MOVES_HELP
               "\nWithout MOVES, standard input is read; it may be another command's JSON.\n"
               "--puzzle without --board says that the moves solve a board of that shape.",
    .options = options,
    .examples = examples,
    .offers = offers,
    .run = run,
};
