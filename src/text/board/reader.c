/* The public reader: makes a board of each entry in a text, whether rows or a JSON record, and
 * pairs it with its goal. */
#include "base/context.h"
#include "base/memory.h"
#include "model/board.h"
#include "text/board/raw_board.h"
#include "text/board/stages.h"

#include <inttypes.h>
#include <string.h>

/* What is known of the boards before they are read. */
struct expectation {
    struct stated_shape shape;
    bool identical_tiles; /* Tiles may repeat, and need not be 1, 2, 3, ... */
};

struct parser {
    struct board_splitter splitter;
    struct shaper shaper;
    uint64_t line; /* The line of the latest entry, or of its error. */
    /* If the latest board ended because it had its stated number of rows: its last line, and that
     * shape. */
    uint64_t full_line;
    struct stated_shape full_shape;
};

static struct source *parser_source(struct parser *parser)
{
    return &parser->splitter.lines.scanner.source;
}

static void parser_init(struct parser *parser, fifteen_context *context, struct source source,
                        struct expectation expected)
{
    *parser = (struct parser){.line = 1};
    splitter_init(&parser->splitter, context, source);
    parser->splitter.shape = expected.shape;
    parser->splitter.identical_tiles = expected.identical_tiles;
}

static void parser_free(struct parser *parser)
{
    splitter_free(&parser->splitter);
    fifteen_puzzle_free(parser->shaper.puzzle);
}

/* Letters are tiles only on a board that needs them: past 10 cells, each one character. */
static void read_hexadecimal(struct raw_board *raw)
{
    struct cell_list *cells = &raw->cells;
    if (cells->count <= 10 || cells->count > 16)
        return;
    for (size_t i = 0; i < cells->count; i++)
        if (cells->at[i].length != 1)
            return;
    for (struct text_cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        if (cell->kind == CELL_WORD && hexadecimal_value(cell->text[0]) > 0) {
            cell->kind = CELL_NUMBER;
            cell->value = (uint32_t)hexadecimal_value(cell->text[0]);
        }
    }
}

static fifteen_status make_board(struct parser *parser, fifteen_board **board)
{
    struct raw_board *raw = &parser->splitter.raw;
    if (has_varikon_block(&raw->cells))
        return read_varikon_board(raw, board);
    read_hexadecimal(raw);
    fifteen_status status = tiles_check_spelling(raw, &parser->line);
    if (status == FIFTEEN_OK && !parser->splitter.identical_tiles)
        status = headings_drop(raw);
    if (status != FIFTEEN_OK)
        return status;
    layers_mark_gaps(raw);
    status = shape_board(&parser->shaper, raw, board);
    if (status != FIFTEEN_OK) {
        parser->line = parser->shaper.line;
        return status;
    }
    tiles_supply_blank(*board);
    status = tiles_check(*board, raw, parser->splitter.identical_tiles, &parser->line);
    if (status == FIFTEEN_BAD_INPUT && parser->shaper.numbered)
        context_set_error(raw->context, "%s (of %zu numbers, the first was taken for a label)",
                          raw->context->error, raw->cells.count);
    return status;
}

/* Adds to an error's message when the likely cause is how the lines before were read. */
static void explain_error_by_earlier_lines(struct parser *parser)
{
    const struct board_splitter *splitter = &parser->splitter;
    const struct raw_board *raw = &splitter->raw;
    struct grid full = parser->full_shape.grid;
    if (parser->full_line > 0 && raw->line == parser->full_line + 1 && raw->width == full.width &&
        raw->rows < full.height) {
        parser->line = raw->line;
        context_set_error(raw->context, "%s says %ux%u, but more than %u rows follow",
                          parser->full_shape.by, full.width, full.height, full.height);
    } else if (raw->has_lone_size && raw->width != raw->shape.grid.width &&
               raw->cells.count != grid_cells(raw->shape.grid) && raw->rows > 0) {
        context_set_error(raw->context, "%s (a lone number is a size, never a count of boards)",
                          raw->context->error);
    } else if (raw->is_column) {
        context_set_error(raw->context, "%s (lines of one number each were read as one list)",
                          raw->context->error);
    } else if (splitter->title_line > 0 && raw->line == splitter->title_line + 1 &&
               raw->rows + 1 == raw->width && raw->highest >= raw->cells.count) {
        context_set_error(raw->context, "%s (line %" PRIu64 ", with \"%s\", was taken for a title)",
                          raw->context->error, splitter->title_line, splitter->title);
    }
}

/* Reads the next board. Success with no board means that a JSON record is next, which the caller
 * must read from the source. */
static fifteen_status parser_next(struct parser *parser, fifteen_board **board)
{
    const struct raw_board *raw = &parser->splitter.raw;
    bool is_record;
    *board = NULL;
    fifteen_status status = splitter_next(&parser->splitter, &is_record);
    if (status != FIFTEEN_END)
        parser->line = parser->splitter.line;
    if (status != FIFTEEN_OK || is_record)
        return status;

    status = make_board(parser, board);
    if (status == FIFTEEN_BAD_INPUT)
        explain_error_by_earlier_lines(parser);
    bool is_full = raw->rows > 1 && !stated_shape_is_counted(raw->shape) &&
                   raw->rows == raw->shape.grid.height;
    parser->full_line = is_full ? raw->cells.at[raw->cells.count - 1].line : 0;
    parser->full_shape = raw->shape;
    if (status != FIFTEEN_OK) {
        fifteen_board_free(*board);
        *board = NULL;
    }
    return status;
}

/* Reads text that holds one board and no record. */
static fifteen_status parse_one_board(fifteen_context *context, const char *text,
                                      struct expectation expected, fifteen_board **board)
{
    struct parser parser;
    fifteen_board *another = NULL;
    parser_init(&parser, context, source_from_text(text, strlen(text)), expected);
    fifteen_status status = parser_next(&parser, board);
    if (status == FIFTEEN_OK && *board)
        status = parser_next(&parser, &another);
    parser_free(&parser);
    fifteen_board_free(another);
    if (status == FIFTEEN_END && *board)
        return FIFTEEN_OK;
    fifteen_board_free(*board);
    *board = NULL;
    if (status == FIFTEEN_OK || status == FIFTEEN_END)
        return FAIL(context, FIFTEEN_BAD_INPUT, "one board was expected");
    return status;
}

/* A goal as the user gave it. Its final form depends on the board that it is for. All zero if none
 * was given. */
struct given_goal {
    char *text;
    fifteen_board *board; /* NULL if the text is a name. */
    bool identical_tiles;
    bool shapeless; /* It is a flat list with no known shape, so `board` only holds its tiles. */
    /* The text as last read for a puzzle other than that of `board`, or NULL. */
    fifteen_board *reparsed;
};

static bool spells(const char *text, const char *name)
{
    static const char spaces[] = " \t\r\n";
    for (text += strspn(text, spaces); *name; name++, text++)
        if ((*text | ' ') != *name)
            return false;
    return text[strspn(text, spaces)] == '\0';
}

/* Returns the goal's name that the text spells, in either case and with any space around it, or
 * NULL. */
static const char *find_name(const char *text)
{
    for (size_t i = 0; fifteen_goal_name(i); i++)
        if (spells(text, fifteen_goal_name(i)))
            return fifteen_goal_name(i);
    return spells(text, "blue") ? "blue" : spells(text, "red") ? "red" : NULL;
}

static fifteen_status parse_board(fifteen_context *context, const char *text,
                                  struct stated_shape shape, fifteen_board **board)
{
    fifteen_status status =
        parse_one_board(context, text, (struct expectation){shape, true}, board);
    if (status != FIFTEEN_OK && status != FIFTEEN_NO_MEMORY)
        context_set_error(context, "in the goal, %s", context->error);
    return status;
}

/* The goal must be freed afterwards, even on failure. */
static fifteen_status given_goal_parse(fifteen_context *context, const char *text,
                                       struct stated_shape shape, struct given_goal *goal)
{
    const char *name = find_name(text);
    text = name ? name : text;
    goal->text = memory_duplicate(context, text, strlen(text) + 1);
    if (!goal->text)
        return FAIL_NO_MEMORY(context);
    if (name)
        return FIFTEEN_OK;
    if (!strpbrk(text, "0123456789/"))
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "a goal is last, first, snail or a board, not \"%.40s\"", text);
    fifteen_status status = parse_board(context, text, shape, &goal->board);
    goal->shapeless = status == FIFTEEN_BAD_INPUT && !shape.puzzle;
    if (goal->shapeless)
        status = parse_board(context, text, (struct stated_shape){.any_list = true}, &goal->board);
    return status == FIFTEEN_OK ? tiles_repeat(goal->board, &goal->identical_tiles) : status;
}

static void given_goal_free(fifteen_context *context, struct given_goal *goal)
{
    memory_free(context, goal->text);
    fifteen_board_free(goal->board);
    fifteen_board_free(goal->reparsed);
}

/* What the goal, and any puzzle that is stated, tell about the boards. */
static struct expectation given_goal_expects(const struct given_goal *goal,
                                             struct stated_shape puzzle)
{
    if (goal->board && !goal->shapeless && !puzzle.puzzle) {
        puzzle = stated_shape_of(goal->board->puzzle, "the goal");
        puzzle.yields = puzzle_is_grid(puzzle.puzzle);
    }
    return (struct expectation){puzzle, goal->identical_tiles};
}

/* Reads the goal again for the board's puzzle, since a goal need not repeat the puzzle's name. */
static fifteen_status parse_for_puzzle(struct given_goal *given, const fifteen_puzzle *puzzle)
{
    if (given->reparsed && puzzle_equal(given->reparsed->puzzle, puzzle))
        return FIFTEEN_OK;
    fifteen_board_free(given->reparsed);
    return parse_board(puzzle->context, given->text, stated_shape_of(puzzle, "the board"),
                       &given->reparsed);
}

/* Makes the goal for this board. */
static fifteen_status given_goal_create_for(struct given_goal *given, const fifteen_board *board,
                                            fifteen_board **goal)
{
    const fifteen_puzzle *puzzle = board->puzzle;
    if (!given->board)
        return fifteen_goal_create(puzzle, given->text ? given->text : goal_default_name(board),
                                   board_count_blanks(board), goal);
    const fifteen_board *model = given->board;
    fifteen_status status = FIFTEEN_OK;
    if (given->shapeless || (puzzle_is_grid(model->puzzle) && !puzzle_is_grid(puzzle))) {
        status = parse_for_puzzle(given, puzzle);
        model = given->reparsed;
    }
    if (status == FIFTEEN_OK)
        status = goal_match(board, model);
    return status == FIFTEEN_OK
               ? fifteen_board_create(puzzle, model->tiles, puzzle->cell_count, goal)
               : status;
}

enum { BUFFER_SIZE = 1 << 16 };

struct fifteen_reader {
    fifteen_context *context;
    struct stated_shape puzzle;
    struct given_goal goal;
    bool keep_moves;
    struct parser parser;
    struct json_record record; /* The latest entry, if it was a record. */
    char buffer[];
};

static fifteen_status create_reader(fifteen_context *context, const fifteen_reader_options *given,
                                    size_t buffer_size, fifteen_reader **reader)
{
    fifteen_reader_options options;
    *reader = NULL;
    fifteen_status status = options_copy(context, &options, sizeof options, given);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_reader *made = memory_allocate(context, 1, sizeof *made + buffer_size);
    if (!made)
        return FAIL_NO_MEMORY(context);
    made->context = context;
    made->keep_moves = options.keep_moves;
    if (options.puzzle)
        made->puzzle = stated_shape_of(puzzle_retain(options.puzzle), "the puzzle given");
    if (options.goal)
        status = given_goal_parse(context, options.goal, made->puzzle, &made->goal);
    parser_init(&made->parser, context, source_from_text("", 0),
                given_goal_expects(&made->goal, made->puzzle));
    if (status == FIFTEEN_OK)
        *reader = made;
    else
        fifteen_reader_free(made);
    return status;
}

fifteen_status fifteen_reader_create(fifteen_context *context,
                                     const fifteen_reader_options *options,
                                     fifteen_read_function read, void *user,
                                     fifteen_reader **reader)
{
    fifteen_status status = create_reader(context, options, BUFFER_SIZE, reader);
    if (status == FIFTEEN_OK)
        *parser_source(&(*reader)->parser) =
            source_from_stream(read, user, (*reader)->buffer, BUFFER_SIZE);
    return status;
}

void fifteen_reader_free(fifteen_reader *reader)
{
    if (!reader)
        return;
    parser_free(&reader->parser);
    json_record_clear(reader->context, &reader->record);
    given_goal_free(reader->context, &reader->goal);
    fifteen_puzzle_free((fifteen_puzzle *)reader->puzzle.puzzle);
    memory_free(reader->context, reader);
}

/* Stores the shape that the record's board must have. If the record names a puzzle, stores that
 * too, for the caller to free. */
static fifteen_status record_shape(const fifteen_reader *reader, struct stated_shape *shape,
                                   fifteen_puzzle **puzzle)
{
    const char *name = reader->record.fields[FIELD_PUZZLE];
    *shape = reader->puzzle;
    *puzzle = NULL;
    fifteen_status status =
        name ? fifteen_puzzle_create(reader->context, name, puzzle) : FIFTEEN_OK;
    if (!*puzzle)
        return status;
    if (!shape->puzzle)
        *shape = stated_shape_of(*puzzle, "the record");
    return puzzle_equal(shape->puzzle, *puzzle) ? FIFTEEN_OK
                                                : stated_shape_fail(*shape, *puzzle, "the record");
}

/* A Varikon box's record has its board in numbers, and again in colours. The colours are taken only
 * if they say the same, as the field may be another program's, or stale. */
static fifteen_status restore_colours(fifteen_context *context, const char *blocks,
                                      fifteen_board **board, fifteen_board **goal)
{
    fifteen_board *coloured = NULL;
    fifteen_status status = parse_one_board(context, blocks, (struct expectation){0}, &coloured);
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

static fifteen_status read_record(fifteen_reader *reader, fifteen_board **board,
                                  fifteen_board **goal)
{
    fifteen_context *context = reader->context;
    char *const *fields = reader->record.fields;
    fifteen_status status = json_record_read(context, parser_source(&reader->parser),
                                             reader->keep_moves, &reader->record);
    if (parser_source(&reader->parser)->failed)
        return FAIL(context, FIFTEEN_IO_ERROR, "the input could not be read");
    if (status != FIFTEEN_OK)
        return status;
    if (!fields[FIELD_BOARD] && fields[FIELD_ERROR])
        return FAIL(context, FIFTEEN_BAD_INPUT, "the record holds an earlier command's error: %s",
                    fields[FIELD_ERROR]);
    size_t lists = reader->record.other_lists;
    const char *text =
        fields[FIELD_BOARD] || lists != 1 ? fields[FIELD_BOARD] : reader->record.other_list;
    if (!text)
        return FAIL(context, FIFTEEN_BAD_INPUT, "the record has no \"board\"%s",
                    lists > 1 ? ", and more than one list that could be it" : "");

    struct stated_shape shape;
    struct given_goal carried = {0};
    fifteen_puzzle *puzzle;
    struct given_goal *given = reader->goal.text ? &reader->goal : &carried;
    status = record_shape(reader, &shape, &puzzle);
    if (status == FIFTEEN_OK && given == &carried && fields[FIELD_GOAL])
        status = given_goal_parse(context, fields[FIELD_GOAL], shape, &carried);
    if (status == FIFTEEN_OK)
        status = parse_one_board(context, text, given_goal_expects(given, shape), board);
    if (status == FIFTEEN_OK)
        status = given_goal_create_for(given, *board, goal);
    if (status == FIFTEEN_OK && fields[FIELD_BLOCKS] && carried.board)
        status = restore_colours(context, fields[FIELD_BLOCKS], board, goal);
    given_goal_free(context, &carried);
    fifteen_puzzle_free(puzzle);
    return status;
}

fifteen_status fifteen_reader_next(fifteen_reader *reader, fifteen_board **board,
                                   fifteen_board **goal)
{
    *goal = NULL;
    json_record_clear(reader->context, &reader->record);
    *board = NULL;
    struct source *source = parser_source(&reader->parser);
    if (source->overran)
        return FIFTEEN_END;
    source_begin_entry(source);
    fifteen_status status = parser_next(&reader->parser, board);
    if (status == FIFTEEN_OK)
        status = *board ? given_goal_create_for(&reader->goal, *board, goal)
                        : read_record(reader, board, goal);
    if (source->overran)
        status = FAIL(reader->context, FIFTEEN_UNSUPPORTED,
                      "no board ends within the limit of %s, so the rest is not read",
                      source->line > source->last_line ? "2,000,000 lines"
                      : reader->record.is_long         ? "1 GiB for a record"
                                                       : "64 MiB");
    if (status != FIFTEEN_OK) {
        json_record_clear(reader->context, &reader->record);
        fifteen_board_free(*board);
        fifteen_board_free(*goal);
        *board = *goal = NULL;
    }
    return status;
}

uint64_t fifteen_reader_line(const fifteen_reader *reader)
{
    return reader->parser.line;
}

const char *fifteen_reader_moves(const fifteen_reader *reader, const char **notation)
{
    *notation = reader->record.fields[FIELD_NOTATION];
    return reader->record.fields[FIELD_MOVES];
}

static fifteen_status expect_end(fifteen_reader *reader)
{
    fifteen_board *board;
    fifteen_board *goal;
    fifteen_status status = fifteen_reader_next(reader, &board, &goal);
    fifteen_board_free(board);
    fifteen_board_free(goal);
    if (status == FIFTEEN_OK)
        return FAIL(reader->context, FIFTEEN_BAD_INPUT, "there is more than one board");
    return status == FIFTEEN_END ? FIFTEEN_OK : status;
}

fifteen_status fifteen_board_parse(fifteen_context *context, const char *text,
                                   const fifteen_reader_options *options, fifteen_board **board,
                                   fifteen_board **goal)
{
    fifteen_reader *reader;
    fifteen_board *its_goal = NULL;
    *board = NULL;
    fifteen_status status = create_reader(context, options, 0, &reader);
    if (status == FIFTEEN_OK) {
        *parser_source(&reader->parser) = source_from_text(text, strlen(text));
        status = fifteen_reader_next(reader, board, &its_goal);
    }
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
