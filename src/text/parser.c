#include "text/parser.h"

#include "base/context.h"
#include "text/blocks.h"
#include "text/headings.h"
#include "text/layers.h"
#include "text/layout.h"
#include "text/tiles.h"

#include <inttypes.h>
#include <string.h>

void parser_init(struct parser *parser, fifteen_context *context, struct source source,
                 struct expectation expected)
{
    *parser = (struct parser){.line = 1};
    gatherer_init(&parser->gatherer, context, source);
    parser->gatherer.shape = expected.shape;
    parser->gatherer.colours = expected.colours;
}

void parser_free(struct parser *parser)
{
    gatherer_free(&parser->gatherer);
    fifteen_puzzle_free(parser->shaper.puzzle);
}

/* Letters are tiles only on a board that needs them: past 10 cells, each one character. */
static void read_hexadecimal(struct draft *draft)
{
    struct cells *cells = &draft->cells;
    if (cells->count <= 10 || cells->count > 16)
        return;
    for (size_t i = 0; i < cells->count; i++)
        if (cells->at[i].length != 1)
            return;
    for (struct cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        if (cell->kind == CELL_WORD && hexadecimal_value(cell->text[0]) > 0) {
            cell->kind = CELL_NUMBER;
            cell->value = (uint32_t)hexadecimal_value(cell->text[0]);
        }
    }
}

static fifteen_status finish_draft(struct parser *parser, fifteen_board **board)
{
    struct draft *draft = &parser->gatherer.draft;
    if (blocks_are_among(&draft->cells))
        return blocks_read(draft, board);
    read_hexadecimal(draft);
    fifteen_status status = tiles_check_spelling(draft, &parser->line);
    if (status == FIFTEEN_OK && !parser->gatherer.colours)
        status = headings_drop(draft);
    if (status != FIFTEEN_OK)
        return status;
    layers_mark_gaps(draft);
    status = shape_board(&parser->shaper, draft, board);
    if (status != FIFTEEN_OK) {
        parser->line = parser->shaper.line;
        return status;
    }
    tiles_supply_blank(*board);
    status = tiles_check(*board, draft, parser->gatherer.colours, &parser->line);
    if (status == FIFTEEN_BAD_INPUT && parser->shaper.numbered)
        context_set_error(draft->context, "%s (of %zu numbers, the first was taken for a label)",
                          draft->context->error, draft->cells.count);
    return status;
}

/* A draft that is no board may be the victim of how the lines before it were read. */
static void blame_lines_before(struct parser *parser)
{
    const struct gatherer *gatherer = &parser->gatherer;
    const struct draft *draft = &gatherer->draft;
    struct grid full = parser->full_shape.grid;
    if (parser->full_line > 0 && draft->line == parser->full_line + 1 &&
        draft->width == full.width && draft->rows < full.height) {
        parser->line = draft->line;
        context_set_error(draft->context, "%s says %ux%u, but more than %u rows follow",
                          parser->full_shape.by, full.width, full.height, full.height);
    } else if (draft->has_lone_size && draft->width != draft->shape.grid.width &&
               draft->cells.count != grid_cells(draft->shape.grid) && draft->rows > 0) {
        context_set_error(draft->context, "%s (a lone number is a size, never a count of boards)",
                          draft->context->error);
    } else if (draft->is_column) {
        context_set_error(draft->context, "%s (lines of one number each were read as one list)",
                          draft->context->error);
    } else if (gatherer->title_line > 0 && draft->line == gatherer->title_line + 1 &&
               draft->rows + 1 == draft->width && draft->highest >= draft->cells.count) {
        context_set_error(draft->context,
                          "%s (line %" PRIu64 ", with \"%s\", was taken for a title)",
                          draft->context->error, gatherer->title_line, gatherer->title);
    }
}

fifteen_status parser_next(struct parser *parser, fifteen_board **board)
{
    const struct draft *draft = &parser->gatherer.draft;
    bool is_record;
    *board = NULL;
    fifteen_status status = gatherer_next(&parser->gatherer, &is_record);
    if (status != FIFTEEN_END)
        parser->line = parser->gatherer.line;
    if (status != FIFTEEN_OK || is_record)
        return status;

    status = finish_draft(parser, board);
    if (status == FIFTEEN_BAD_INPUT)
        blame_lines_before(parser);
    bool is_full = draft->rows > 1 && !stated_shape_is_counted(draft->shape) &&
                   draft->rows == draft->shape.grid.height;
    parser->full_line = is_full ? draft->cells.at[draft->cells.count - 1].line : 0;
    parser->full_shape = draft->shape;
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
