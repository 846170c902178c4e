/* Makes boards of the entries in a text, and fits a goal to each. */
#include "text/board/parser.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/board.h"
#include "text/board/raw_board.h"
#include "text/board/shape.h"
#include "text/board/validate.h"

#include <inttypes.h>
#include <string.h>

void parser_init(struct parser *parser, fifteen_context *context, struct source source,
                 struct expectation expected)
{
    *parser = (struct parser){.line = 1};
    splitter_init(&parser->splitter, context, source);
    parser->splitter.shape = expected.shape;
    parser->splitter.identical_tiles = expected.identical_tiles;
}

void parser_free(struct parser *parser)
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

fifteen_status parser_next(struct parser *parser, fifteen_board **board)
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

fifteen_status parse_one_board(fifteen_context *context, const char *text,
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
    if (status == FIFTEEN_END)
        return FIFTEEN_OK;
    fifteen_board_free(*board);
    *board = NULL;
    if (status == FIFTEEN_OK)
        return FAIL(context, FIFTEEN_BAD_INPUT, "one board was expected");
    return status;
}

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

fifteen_status given_goal_parse(fifteen_context *context, const char *text,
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

void given_goal_free(fifteen_context *context, struct given_goal *goal)
{
    memory_free(context, goal->text);
    fifteen_board_free(goal->board);
    fifteen_board_free(goal->reparsed);
}

struct expectation given_goal_expects(const struct given_goal *goal, struct stated_shape puzzle)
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

fifteen_status given_goal_create_for(struct given_goal *given, const fifteen_board *board,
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
