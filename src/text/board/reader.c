/* The public reader: pairs each entry's board with its goal, and tells how they were read. */
#include "text/board/goal.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

enum { BUFFER_SIZE = 1 << 16 };

struct fifteen_reader {
    fifteen_context *context;
    struct stated_shape puzzle;
    struct given_goal goal;    /* From the options. */
    struct given_goal carried; /* The latest that the input gave. */
    bool pairs;
    char *column;
    char *only;
    char *buffer;
    struct board_input input;
    struct raw_board raw;
    struct record record; /* The latest entry. */
    struct record titled; /* The entry after it, if `is_ahead`; or else the latest titled goal. */
    bool is_ahead;
    /* Whether titled goals come before their boards or after them. The first one decides. */
    enum { GOALS_NONE, GOALS_BEFORE, GOALS_AFTER } order;
    bool goal_is_unused;
    bool has_overrun; /* An entry has passed the limit on size. */
    uint64_t boards;  /* How many entries have been given. */
    uint32_t count_of_boards;
    uint64_t line;
    char note[MESSAGE_SIZE];
};

static fifteen_status create_reader(fifteen_context *context, const fifteen_reader_options *given,
                                    fifteen_reader **reader)
{
    fifteen_reader_options options;
    *reader = NULL;
    fifteen_status status = options_copy(context, &options, sizeof options, given);
    if (status != FIFTEEN_OK)
        return status;
    if (options.goal && options.pairs)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "with --pairs each board has its own goal, so --goal cannot be given too");
    fifteen_reader *made = *reader = memory_allocate(context, 1, sizeof *made);
    if (!made)
        return FAIL_NO_MEMORY(context);
    *made = (fifteen_reader){context, .pairs = options.pairs, .line = 1};
    entries_init(&made->input, context, source_from_text("", 0));
    raw_board_init(&made->raw, context);
    record_init(&made->record, context);
    record_init(&made->titled, context);
    made->input.keep_moves = options.keep_moves;
    if (options.puzzle)
        made->puzzle = stated_shape_of(puzzle_retain(options.puzzle), "the puzzle given");
    if (options.column)
        made->input.column = made->column =
            memory_duplicate(context, options.column, strlen(options.column) + 1);
    if (options.only)
        made->only = memory_duplicate(context, options.only, strlen(options.only) + 1);
    if ((options.column && !made->column) || (options.only && !made->only))
        return FAIL_NO_MEMORY(context);
    if (options.goal)
        status = given_goal_parse(&made->raw, options.goal, made->puzzle, &made->goal);
    made->input.shape = given_goal_shape(&made->goal, made->puzzle);
    entries_read_letters(&made->input, made->goal.has_letters);
    made->input.rule = options.pairs ? TILES_ANY : made->goal.rule;
    return status;
}

fifteen_status fifteen_reader_create(fifteen_context *context,
                                     const fifteen_reader_options *options,
                                     fifteen_read_function read, void *user,
                                     fifteen_reader **reader)
{
    fifteen_status status = create_reader(context, options, reader);
    if (status == FIFTEEN_OK && !((*reader)->buffer = memory_allocate(context, BUFFER_SIZE, 1)))
        status = FAIL_NO_MEMORY(context);
    if (status == FIFTEEN_OK) {
        (*reader)->input.source = source_from_stream(read, user, (*reader)->buffer, BUFFER_SIZE);
        return status;
    }
    fifteen_reader_free(*reader);
    *reader = NULL;
    return status;
}

fifteen_status fifteen_reader_from_text(fifteen_context *context, const char *text,
                                        const fifteen_reader_options *options,
                                        fifteen_reader **reader)
{
    fifteen_status status = create_reader(context, options, reader);
    if (status == FIFTEEN_OK) {
        (*reader)->input.source = source_from_text(text, strlen(text));
        return status;
    }
    fifteen_reader_free(*reader);
    *reader = NULL;
    return status;
}

void fifteen_reader_free(fifteen_reader *reader)
{
    if (!reader)
        return;
    entries_free(&reader->input);
    raw_board_free(&reader->raw);
    record_free(&reader->record);
    record_free(&reader->titled);
    given_goal_clear(reader->context, &reader->goal);
    given_goal_clear(reader->context, &reader->carried);
    fifteen_puzzle_free((fifteen_puzzle *)reader->puzzle.puzzle);
    memory_free(reader->context, reader->column);
    memory_free(reader->context, reader->only);
    memory_free(reader->context, reader->buffer);
    memory_free(reader->context, reader);
}

static void swap_records(fifteen_reader *reader)
{
    struct record spare = reader->record;
    reader->record = reader->titled;
    reader->titled = spare;
}

/* Reports what the input promised and did not bring, once. */
static fifteen_status check_end(fifteen_reader *reader)
{
    uint32_t count = reader->count_of_boards;
    bool has_unused_goal = reader->goal_is_unused;
    reader->count_of_boards = 0;
    reader->goal_is_unused = false;
    if (has_unused_goal)
        return REFUSE(reader, "this is titled as a goal, but no start follows it");
    if (count == 0 || count == reader->boards || count == reader->input.entries)
        return FIFTEEN_END;
    reader->line = 1;
    return REFUSE(
        reader,
        "%u is neither the size of the first board nor the count of boards, which is %" PRIu64,
        count, reader->boards);
}

/* Reads the next start. A titled goal before it holds for the boards that follow. */
static fifteen_status read_start(fifteen_reader *reader)
{
    const struct record *record = &reader->record;
    for (;;) {
        fifteen_status status =
            reader->is_ahead ? FIFTEEN_OK : entries_next(&reader->input, &reader->record);
        if (reader->is_ahead)
            swap_records(reader);
        reader->is_ahead = false;
        if (status != FIFTEEN_OK)
            return status == FIFTEEN_END ? check_end(reader) : status;
        reader->line = record->line;
        if (record->is_only_moves)
            return REFUSE(reader, "%s", record->problem);
        if (!record->is_goal || record->is_start || reader->pairs)
            return FIFTEEN_OK;
        if (reader->order == GOALS_BEFORE ? reader->goal_is_unused : reader->boards > 0)
            return REFUSE(
                reader, "it is not clear which boards this goal is for; title each start and each "
                        "goal, or put the one goal first");
        reader->order = GOALS_BEFORE;
        reader->goal_is_unused = true;
        swap_records(reader);
    }
}

/* Finds the entry that holds the latest start's goal, if there is one. It is read even after a bad
 * start, so that the next pair is read as a pair. Unless a goal is expected, this never waits. */
static fifteen_status find_partner(fifteen_reader *reader, const struct record **partner)
{
    const struct record *record = &reader->record;
    bool is_due = reader->pairs || reader->order == GOALS_AFTER;
    *partner = reader->order == GOALS_BEFORE ? &reader->titled : NULL;
    if (*partner || !(is_due || (reader->boards == 1 &&
                                 (record->is_start || entries_sees_goal(&reader->input)))))
        return FIFTEEN_OK;
    fifteen_status status = entries_next(&reader->input, &reader->titled);
    const struct record *next = &reader->titled;
    /* Were stray moves to take the goal's place, every later pair would be out of step. */
    while (status == FIFTEEN_OK && next->is_only_moves) {
        record_refuse(&reader->record, "%s", next->problem);
        status = entries_next(&reader->input, &reader->titled);
    }
    if (status == FIFTEEN_OK &&
        (reader->pairs ? !next->is_start || next->is_goal : next->is_goal && !next->is_start)) {
        reader->order = GOALS_AFTER;
        *partner = next;
        return FIFTEEN_OK;
    }
    reader->is_ahead = status == FIFTEEN_OK;
    if (reader->is_ahead && record->is_start && next->has_title && !next->is_start &&
        !reader->pairs)
        return REFUSE(
            reader,
            "the board after this start may be its goal; title it Goal or Start, or give --pairs");
    if (status != FIFTEEN_OK && status != FIFTEEN_END)
        return status;
    return is_due
               ? REFUSE(reader, "no goal follows this board; if the boards share one, put it first")
               : FIFTEEN_OK;
}

/* Stores the text of the goal that the input gives for the latest start, or NULL. */
static fifteen_status find_goal(fifteen_reader *reader, const char **text)
{
    struct record *record = &reader->record;
    const struct record *partner = NULL;
    *text = record_field(record, ROLE_GOAL);
    if (!*text && reader->pairs && record->boards == 2 &&
        record->has[ROLE_BOARD] < CERTAINTY_EXACT) {
        *text = record_field(record, ROLE_OTHER_BOARD);
        record->boards = 1;
    }
    fifteen_status status = *text ? FIFTEEN_OK : find_partner(reader, &partner);
    if (partner && reader->order == GOALS_AFTER && record_field(partner, ROLE_SOLUTION))
        record_set(record, ROLE_SOLUTION, CERTAINTY_BY_NAME,
                   substring_of(record_field(partner, ROLE_SOLUTION)));
    if (partner && !reader->goal.text && (status = record_find_board(partner, text)) != FIFTEEN_OK)
        context_set_error(reader->context, "in the goal, %s", reader->context->error);
    if ((*text || partner) && record->has[ROLE_GOAL] != CERTAINTY_EXACT && !reader->pairs)
        record->inferences |= reader->goal.text ? INFERRED_GOAL_REPLACED : INFERRED_GOAL;
    return status;
}

/* A Varikon box's record has its board in numbers, and again in colours. The colours are taken only
 * if they say the same, as the field may be another program's, or stale. */
static fifteen_status restore_colours(fifteen_reader *reader, fifteen_board **board,
                                      fifteen_board **goal)
{
    fifteen_board *coloured;
    reader->raw.shape = (struct stated_shape){0};
    fifteen_status status =
        raw_board_read(&reader->raw, record_field(&reader->record, ROLE_BLOCKS), NULL, &coloured);
    if (status != FIFTEEN_OK || !coloured->puzzle->has_colours ||
        !fifteen_board_equal(coloured, *board)) {
        fifteen_board_free(coloured);
        return status == FIFTEEN_NO_MEMORY ? status : FIFTEEN_OK;
    }
    fifteen_board_free(*board);
    *board = coloured;
    fifteen_board *numbered = *goal;
    status =
        fifteen_board_create(coloured->puzzle, numbered->tiles, coloured->puzzle->cell_count, goal);
    fifteen_board_free(numbered);
    return status;
}

static fifteen_status read_board(fifteen_reader *reader, const char *text,
                                 const struct given_goal *given, fifteen_board **board)
{
    struct record *record = &reader->record;
    struct raw_board *raw = &reader->raw;
    bool states_shape = record->has[ROLE_PUZZLE] > CERTAINTY_BY_VALUE || record->has[ROLE_SIZE] ||
                        record->has[ROLE_WIDTH] || record->has[ROLE_HEIGHT];
    raw->shape = states_shape ? reader->puzzle : given_goal_shape(given, reader->puzzle);
    given_goal_prepare(given, raw);
    raw->line = record->line;
    fifteen_status status = raw_board_read(raw, text, record, board);
    record->inferences |=
        raw->inferences | (record->has[ROLE_BOARD] == CERTAINTY_BY_VALUE ? INFERRED_FIELD : 0);
    if (status == FIFTEEN_OK && raw->count_of_boards > 0)
        reader->count_of_boards = raw->count_of_boards;
    reader->line = record->text_line ? raw->line : record->line;
    return status;
}

static fifteen_status read_entry(fifteen_reader *reader, fifteen_board **board,
                                 fifteen_board **goal)
{
    struct record *record = &reader->record;
    const char *text;
    const char *goal_text;
    fifteen_status status = read_start(reader);
    if (status != FIFTEEN_OK)
        return status;
    reader->boards++;
    reader->goal_is_unused = false;
    if (reader->pairs && record->is_goal && !record->is_start)
        record_refuse(record, "a goal comes where a start is due");
    if (!reader->pairs && record->is_goal)
        record_refuse(
            record,
            "the title names both a start and a goal; give each its own title, or give --pairs");
    if (reader->column && record->has[ROLE_BOARD] != CERTAINTY_CHOSEN)
        record_refuse(record, "there is no board in a column named \"%.40s\"", reader->column);
    fifteen_status goal_status = find_goal(reader, &goal_text);
    char goal_error[MESSAGE_SIZE];
    if (goal_status == FIFTEEN_NO_MEMORY || goal_status == FIFTEEN_IO_ERROR)
        return goal_status;
    if (goal_status != FIFTEEN_OK) /* An error in the start itself comes first. */
        memcpy(goal_error, reader->context->error, sizeof goal_error);
    struct given_goal none = {0};
    struct given_goal *given = reader->goal.text ? &reader->goal
                               : goal_text       ? &reader->carried
                                                 : &none;
    status = record_find_board(record, &text);
    if (status == FIFTEEN_OK && goal_status == FIFTEEN_OK && given == &reader->carried)
        status = given_goal_parse(&reader->raw, goal_text, reader->puzzle, given);
    if (status == FIFTEEN_OK)
        status = read_board(reader, text, given, board);
    if (status == FIFTEEN_OK)
        status = goal_status == FIFTEEN_OK
                     ? given_goal_create_for(&reader->raw, given, *board, goal)
                     : FAIL(reader->context, goal_status, "%s", goal_error);
    if (status == FIFTEEN_OK && record->has[ROLE_BLOCKS] && given == &reader->carried &&
        given->board)
        status = restore_colours(reader, board, goal);
    return status;
}

static fifteen_status restrict_goal(const fifteen_reader *reader, fifteen_board **goal)
{
    fifteen_board *whole = *goal;
    fifteen_status status = fifteen_goal_restrict(whole, reader->only, goal);
    fifteen_board_free(whole);
    return status;
}

static void write_note(fifteen_reader *reader, unsigned inferences)
{
    static const char *const notes[] = {
        "the board is the one field that could be a board",
        "the goal is the one that the input gives",
        "--goal takes the place of the goal that the input gives",
        "the title mentions a goal, but the board is a start",
        "the first line is a board, though it could be headings that count from 0",
        "the puzzle is the one that is named above the board",
        "empty lines divide the layers of a box",
        "the blank is where a cell is empty or missing",
        "the highest number is the blank",
        "the letter is the blank",
        "-1 is the blank and tiles count from 0, so each tile is numbered 1 higher here",
        "the first line counts the boards",
        "the headings of the columns and rows are not tiles",
        "the first number on the line is a label",
        "the commas are decimal commas",
        "lines of one number each are one list",
        "# begins a comment",
        "each * or ? is a blank, as the board shows no other",
    };
    size_t used = 0;
    reader->note[0] = '\0';
    for (size_t i = 0; inferences >> i && used < sizeof reader->note; i++)
        if (inferences >> i & 1)
            used += (size_t)snprintf(reader->note + used, sizeof reader->note - used, "%s%s",
                                     used > 0 ? "; " : "", notes[i]);
}

fifteen_status fifteen_reader_next(fifteen_reader *reader, fifteen_board **board,
                                   fifteen_board **goal)
{
    struct source *source = &reader->input.source;
    struct record *record = &reader->record;
    *board = *goal = NULL;
    if (reader->has_overrun)
        return FIFTEEN_END;
    source_begin_entry(source);
    fifteen_status status = read_entry(reader, board, goal);
    if (status == FIFTEEN_OK && reader->only)
        status = restrict_goal(reader, goal);
    reader->has_overrun = source->overran && status != FIFTEEN_OK;
    if (reader->has_overrun)
        status = FAIL(reader->context, FIFTEEN_UNSUPPORTED,
                      "no board ends within the limit of %s, so the rest is not read",
                      source->line > source->last_line ? "2,000,000 lines"
                      : record->is_long                ? "1 GiB for a record"
                                                       : "64 MiB");
    write_note(reader,
               status == FIFTEEN_OK ? record->inferences : record->inferences & CAUSES_OF_ERRORS);
    if (status == FIFTEEN_OK)
        return status;
    if (status == FIFTEEN_BAD_INPUT && reader->note[0])
        context_set_error(reader->context, "%s (as it was read, %s)", reader->context->error,
                          reader->note);
    reader->note[0] = '\0';
    record->has[ROLE_MOVES] = record->has[ROLE_SOLUTION] = record->has[ROLE_NOTATION] =
        CERTAINTY_NONE;
    fifteen_board_free(*board);
    fifteen_board_free(*goal);
    *board = *goal = NULL;
    return status;
}

uint64_t fifteen_reader_line(const fifteen_reader *reader)
{
    return reader->line;
}

const char *fifteen_reader_moves(const fifteen_reader *reader, const char **notation)
{
    *notation = record_field(&reader->record, ROLE_NOTATION);
    const char *moves = record_field(&reader->record, ROLE_MOVES);
    const char *solution = record_field(&reader->record, ROLE_SOLUTION);
    /* Beside a solution, a field "moves" that is one number counts them. */
    bool is_count = moves && solution && !moves[strspn(moves, DIGITS)];
    return !reader->input.keep_moves ? NULL : moves && !is_count ? moves : solution;
}

const char *fifteen_reader_id(const fifteen_reader *reader, bool *is_integer)
{
    const char *id = record_field(&reader->record, ROLE_ID);
    *is_integer = id && reader->record.id_is_integer;
    return id;
}

const char *fifteen_reader_note(const fifteen_reader *reader)
{
    return reader->note[0] ? reader->note : NULL;
}

static fifteen_status expect_end(fifteen_reader *reader)
{
    fifteen_board *board;
    fifteen_board *goal;
    fifteen_status status = fifteen_reader_next(reader, &board, &goal);
    fifteen_board_free(board);
    fifteen_board_free(goal);
    if (status == FIFTEEN_OK)
        return REFUSE(reader, "there is more than one board");
    return status == FIFTEEN_END ? FIFTEEN_OK : status;
}

fifteen_status fifteen_board_parse(fifteen_context *context, const char *text,
                                   const fifteen_reader_options *options, fifteen_board **board,
                                   fifteen_board **goal)
{
    fifteen_reader *reader;
    fifteen_board *its_goal = NULL;
    *board = NULL;
    fifteen_status status = fifteen_reader_from_text(context, text, options, &reader);
    if (status == FIFTEEN_OK)
        status = fifteen_reader_next(reader, board, &its_goal);
    if (status == FIFTEEN_OK)
        status = expect_end(reader);
    fifteen_reader_free(reader);
    if (status != FIFTEEN_OK) {
        fifteen_board_free(*board);
        *board = NULL;
    }
    if (goal)
        *goal = status == FIFTEEN_OK ? its_goal : NULL;
    if (!goal || status != FIFTEEN_OK)
        fifteen_board_free(its_goal);
    return status;
}
