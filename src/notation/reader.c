/* The public reader: each board from the parser or from a record, paired with its goal. */
#include "base/memory.h"
#include "notation/parser.h"
#include "notation/record.h"
#include "notation/tiles.h"
#include "puzzle/goal.h"

#include <string.h>

enum { BUFFER_SIZE = 1 << 16 };

/* A goal as it was given: by name, as a board, or not at all. */
struct given_goal {
    const char *name;
    fifteen_board *board;
    bool colours;
};

struct fifteen_reader {
    fifteen_context *context;
    struct stated_shape puzzle;
    struct given_goal goal;
    bool keep_moves;
    struct parser parser;
    struct record record; /* The latest entry's, if it was one. */
    char buffer[];
};

static fifteen_status parse_goal(fifteen_context *context, const char *text,
                                 struct stated_shape shape, struct given_goal *goal)
{
    for (size_t i = 0; fifteen_goal_name(i); i++) {
        if (strcmp(text, fifteen_goal_name(i)) == 0) {
            goal->name = fifteen_goal_name(i);
            return FIFTEEN_OK;
        }
    }
    if (!strpbrk(text, "0123456789"))
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "a goal is last, first, snail or a board, not \"%.40s\"", text);
    fifteen_status status =
        parse_one_board(context, text, (struct expectation){shape, true}, &goal->board);
    if (status == FIFTEEN_OK)
        return tiles_are_colours(goal->board, &goal->colours);
    if (status != FIFTEEN_NO_MEMORY)
        context_set_error(context, "in the goal, %s", context->error);
    return status;
}

static struct expectation expectation_from(struct stated_shape puzzle,
                                           const struct given_goal *goal)
{
    if (goal->board && puzzle.grid.width == 0)
        puzzle = (struct stated_shape){goal->board->puzzle->grid, "the goal"};
    return (struct expectation){puzzle, goal->colours};
}

static fifteen_status make_goal(const struct given_goal *given, const fifteen_board *board,
                                fifteen_board **goal)
{
    if (!given->board)
        return fifteen_goal_create(board->puzzle, given->name ? given->name : "last",
                                   board_count_blanks(board), goal);
    fifteen_status status = goal_match(board, given->board);
    return status == FIFTEEN_OK ? fifteen_board_copy(given->board, goal) : status;
}

static fifteen_status create_reader(fifteen_context *context, const fifteen_reader_options *given,
                                    size_t buffer_size, fifteen_reader **reader)
{
    fifteen_reader_options options;
    options_copy(&options, sizeof options, given);
    fifteen_reader *made = memory_allocate(context, 1, sizeof *made + buffer_size);
    *reader = NULL;
    if (!made)
        return FAIL_NO_MEMORY(context);
    made->context = context;
    made->keep_moves = options.keep_moves;
    if (options.puzzle)
        made->puzzle = (struct stated_shape){options.puzzle->grid, "the puzzle given"};
    fifteen_status status =
        options.goal ? parse_goal(context, options.goal, made->puzzle, &made->goal) : FIFTEEN_OK;
    parser_init(&made->parser, context, source_from_text("", 0),
                expectation_from(made->puzzle, &made->goal));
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
    record_clear(reader->context, &reader->record);
    fifteen_board_free(reader->goal.board);
    memory_free(reader->context, reader);
}

static fifteen_status record_shape(const fifteen_reader *reader, struct stated_shape *shape)
{
    const char *name = reader->record.fields[FIELD_PUZZLE];
    fifteen_puzzle *puzzle;
    *shape = reader->puzzle;
    if (!name)
        return FIFTEEN_OK;
    fifteen_status status = fifteen_puzzle_create(reader->context, name, &puzzle);
    if (status != FIFTEEN_OK)
        return status;
    if (shape->grid.width == 0)
        *shape = (struct stated_shape){puzzle->grid, "the record"};
    else if (!grid_equal(shape->grid, puzzle->grid))
        status = FAIL(reader->context, FIFTEEN_BAD_INPUT, "%s says %ux%u, but the record says %s",
                      shape->by, shape->grid.width, shape->grid.height, puzzle->name);
    fifteen_puzzle_free(puzzle);
    return status;
}

static fifteen_status read_record(fifteen_reader *reader, fifteen_board **board,
                                  fifteen_board **goal)
{
    fifteen_context *context = reader->context;
    char *const *fields = reader->record.fields;
    fifteen_status status =
        record_read(context, parser_source(&reader->parser), reader->keep_moves, &reader->record);
    if (parser_source(&reader->parser)->failed)
        return FAIL(context, FIFTEEN_IO_ERROR, "the input could not be read");
    if (status != FIFTEEN_OK)
        return status;
    if (!fields[FIELD_BOARD] && fields[FIELD_ERROR])
        return FAIL(context, FIFTEEN_BAD_INPUT, "the record is an earlier error: %s",
                    fields[FIELD_ERROR]);
    if (!fields[FIELD_BOARD])
        return FAIL(context, FIFTEEN_BAD_INPUT, "the record has no \"board\"");

    struct stated_shape shape;
    struct given_goal carried = {0};
    const struct given_goal *given =
        reader->goal.name || reader->goal.board ? &reader->goal : &carried;
    status = record_shape(reader, &shape);
    if (status == FIFTEEN_OK && given == &carried && fields[FIELD_GOAL])
        status = parse_goal(context, fields[FIELD_GOAL], shape, &carried);
    if (status == FIFTEEN_OK)
        status =
            parse_one_board(context, fields[FIELD_BOARD], expectation_from(shape, given), board);
    if (status == FIFTEEN_OK)
        status = make_goal(given, *board, goal);
    fifteen_board_free(carried.board);
    return status;
}

fifteen_status fifteen_reader_next(fifteen_reader *reader, fifteen_board **board,
                                   fifteen_board **goal)
{
    *goal = NULL;
    record_clear(reader->context, &reader->record);
    fifteen_status status = parser_next(&reader->parser, board);
    if (status == FIFTEEN_OK)
        status = *board ? make_goal(&reader->goal, *board, goal) : read_record(reader, board, goal);
    if (status != FIFTEEN_OK) {
        record_clear(reader->context, &reader->record);
        fifteen_board_free(*board);
        *board = NULL;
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
