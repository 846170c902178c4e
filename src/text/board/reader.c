/* The public reader: takes each board from the parser or from a JSON record, and pairs it with its
 * goal. */
#include "base/memory.h"
#include "text/board/json_record.h"
#include "text/board/parser.h"

#include <string.h>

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
