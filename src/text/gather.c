#include "text/gather.h"

#include "base/context.h"
#include "model/puzzle.h"
#include "text/blocks.h"
#include "text/column.h"
#include "text/headings.h"
#include "text/size_line.h"

#include <string.h>

/* What a line does to the entry that is being gathered. */
enum effect {
    GOES_ON,
    ENDS_WITH_IT,
    ENDS_BEFORE_IT, /* The line is kept for the next entry. */
};

void gatherer_init(struct gatherer *gatherer, fifteen_context *context, struct source source)
{
    *gatherer = (struct gatherer){
        .lines.scanner = {.context = context, .source = source},
        .draft.context = context,
        .line = 1,
    };
}

void gatherer_free(struct gatherer *gatherer)
{
    lookahead_free(&gatherer->lines);
    draft_free(&gatherer->draft);
    fifteen_puzzle_free(gatherer->sized);
}

static fifteen_status take_size(struct gatherer *gatherer, const struct line *line,
                                const char *name)
{
    struct draft *draft = &gatherer->draft;
    fifteen_puzzle_free(gatherer->sized);
    fifteen_status status = fifteen_puzzle_create(draft->context, name, &gatherer->sized);
    if (status == FIFTEEN_OK) {
        draft->has_size = true;
        draft->has_lone_size =
            line->cells.count == 1 && line->cells.at[0].kind == CELL_NUMBER && !line_puzzle(line);
        draft->line = line->number;
        status = draft_state_puzzle(draft, gatherer->sized);
    }
    gatherer->skipping = status != FIFTEEN_OK && (!line_puzzle(line) || line->cells.count == 0);
    return status;
}

static bool is_title(const struct draft *draft, const struct line *line)
{
    const struct cells *cells = &line->cells;
    bool fills_a_row = draft_has_begun(draft) && !draft->after_gap &&
                       !draft_is_whole_with_blank(draft) &&
                       cells->count == (draft->rows ? draft->width : draft->shape.grid.width);
    if (line->nested || fills_a_row)
        return false;
    /* After a label comes a lone value or a date, as in "Moves: 31". */
    if (line->label[0] && cells->count <= 3 &&
        cells_tally(cells->at, cells->count).rows == cells->count)
        return true;
    return cells_are_text(cells->at, cells->count);
}

/* After a list of rows, within an outer list: a layer of the same board has other tiles. */
static bool begins_another_layer(const struct draft *draft, const struct line *line)
{
    struct tally tally = cells_tally(line->cells.at, line->cells.count);
    size_t blank_repeats = tally.blanks > 0 && draft_has_blank(draft);
    return line->nested && line->cells.count == draft->width &&
           draft_count_repeats(draft, line) == blank_repeats &&
           (tally.highest > 0 || !draft_is_whole_with_blank(draft));
}

/* Boards need nothing between them, as the next one soon repeats this one's tiles. */
static bool begins_another_board(const struct gatherer *gatherer, const struct line *line)
{
    const struct draft *draft = &gatherer->draft;
    size_t count = line->cells.count;
    if (stated_shape_is_counted(draft->shape))
        return draft->cells.count + count > draft->shape.puzzle->cell_count ||
               (!gatherer->colours && count > 2 && 2 * draft_count_repeats(draft, line) > count);
    if (draft->closed > 0)
        return !begins_another_layer(draft, line);
    if (!gatherer->colours && headings_explain_repeats(draft, line))
        return false;
    if (cells_row_length(&line->cells, 0) < count && !draft->trailing_slash)
        return true;
    if (gatherer->colours)
        return false;
    size_t repeats = draft_count_repeats(draft, line);
    if (draft->after_gap && !draft->has_size)
        return repeats > 0 ||
               gap_between((uint32_t)count, (uint32_t)draft->width) > !draft_is_tall_enough(draft);
    bool could_be_flat =
        draft->rows == 1 && draft->width >= 4 && draft->width != draft->shape.grid.width;
    return 2 * repeats > count &&
           (could_be_flat || draft_is_tall_enough(draft) || draft_is_whole_with_blank(draft));
}

/* Whether no further row could belong to the draft, so that none need be waited for. */
static bool is_complete(const struct gatherer *gatherer)
{
    const struct draft *draft = &gatherer->draft;
    struct grid stated = draft->shape.grid;
    size_t count = draft->cells.count;
    if (!gatherer->colours && headings_give_size(draft))
        return true;
    if (stated.width == 0)
        return draft->rows == 1 && (count == gatherer->flat_cells || draft->packed) &&
               square_side(count) > 2 && (draft->packed || draft_is_whole_with_blank(draft));
    /* Rows with no blank are as likely the top of a board that --puzzle is wrong about. */
    if (!draft->has_size && !gatherer->colours && !draft_has_blank(draft))
        return false;
    /* Under a count of boards comes a top row, which must not be parted from the other rows. */
    if (draft->rows == 1 && count >= grid_cells(stated))
        return !draft->has_lone_size || gatherer->colours ||
               (count > 4 && draft_is_whole_with_blank(draft));
    return draft->rows == stated.height &&
           (gatherer->colours || (draft->width == stated.width && draft_is_whole(draft)));
}

static fifteen_status fail_too_large(struct gatherer *gatherer)
{
    return FAIL(gatherer->draft.context, FIFTEEN_UNSUPPORTED,
                "the board is past the limit of 1,000,000 cells (1000x1000)");
}

/* A list of rows ends a board, unless it may be one layer of a box. */
static enum effect take_closing(struct draft *draft, const struct line *line)
{
    if (!line->closes || draft->rows == 0)
        return GOES_ON;
    if (line->closes_all || (draft->shape.puzzle && puzzle_is_grid(draft->shape.puzzle)))
        return ENDS_WITH_IT;
    if (draft->closed < UINT8_MAX)
        draft->closed++;
    return GOES_ON;
}

static fifteen_status take_row(struct gatherer *gatherer, struct line *line, enum effect *effect)
{
    struct draft *draft = &gatherer->draft;
    if (!gatherer->colours)
        headings_drop_row_number(draft, line, gatherer->title_line ? gatherer->title_columns : 0);
    if (draft->rows > 0 && begins_another_board(gatherer, line)) {
        *effect = ENDS_BEFORE_IT;
        return FIFTEEN_OK;
    }
    bool shows_rows = cells_row_length(&line->cells, 0) < line->cells.count;
    if (!draft_append(draft, line))
        return FAIL_NO_MEMORY(draft->context);
    if (draft->cells.count > MAX_CELLS + 1) {
        gatherer->skipping = !shows_rows && draft->rows > 1;
        gatherer->line = draft->line;
        return fail_too_large(gatherer);
    }
    bool is_over = stated_shape_is_counted(draft->shape)
                       ? draft->cells.count >= draft->shape.puzzle->cell_count
                       : (shows_rows && !line->trailing_slash) || is_complete(gatherer);
    *effect = is_over ? ENDS_WITH_IT : take_closing(draft, line);
    return FIFTEEN_OK;
}

static fifteen_status take_column(struct gatherer *gatherer, struct line *line, enum effect *effect)
{
    struct draft *draft = &gatherer->draft;
    if (!column_goes_on(draft, line))
        *effect = ENDS_BEFORE_IT;
    else if (!column_append(draft, line))
        return FAIL_NO_MEMORY(draft->context);
    gatherer->skipping = draft->cells.count > MAX_CELLS + 1;
    return gatherer->skipping ? fail_too_large(gatherer) : FIFTEEN_OK;
}

/* Whether a title has rows of one board on both sides. Were the board to end there, the rows after
 * it could join those of the next board, and make one that nobody wrote. */
static bool title_interrupts(struct gatherer *gatherer, const struct line *line)
{
    const struct draft *draft = &gatherer->draft;
    if (line->cells.count == 0 || line->cells.at[0].kind != CELL_WORD ||
        draft_is_whole_with_blank(draft) || draft_is_tall_enough(draft))
        return false;
    const struct line *next = lookahead_peek(&gatherer->lines);
    return next && next->cells.count == draft->width && draft_count_repeats(draft, next) == 0;
}

static fifteen_status take_cells(struct gatherer *gatherer, struct line *line, enum effect *effect)
{
    struct draft *draft = &gatherer->draft;
    char size[SIZE_NAME_SIZE];
    bool is_size_line = size_line_read(draft, gatherer->colours, line, size);
    if (is_size_line || line_puzzle(line)) {
        if (draft_has_begun(draft)) {
            *effect = ENDS_BEFORE_IT;
            return FIFTEEN_OK;
        }
        fifteen_status status = take_size(gatherer, line, is_size_line ? size : line_puzzle(line));
        if (status != FIFTEEN_OK || is_size_line)
            return status;
    }
    if (line->cells.count == 0 && !line->label[0]) {
        *effect = take_closing(draft, line);
        return FIFTEEN_OK;
    }
    if (line->cells.count > 0 && !is_title(draft, line)) {
        bool shows_box =
            !draft_has_begun(draft) && !draft->shape.puzzle && blocks_are_among(&line->cells);
        fifteen_status status = shows_box ? take_size(gatherer, line, "varikon") : FIFTEEN_OK;
        return status == FIFTEEN_OK ? take_row(gatherer, line, effect) : status;
    }
    if (draft->rows > 0 && title_interrupts(gatherer, line)) {
        cells_keep(&line->cells, 0, 1); /* Enough to be reported. */
        return draft_append(draft, line) ? FIFTEEN_OK : FAIL_NO_MEMORY(draft->context);
    }
    if (draft->rows > 0) {
        *effect = ENDS_BEFORE_IT;
        return FIFTEEN_OK;
    }
    gatherer->title_line = line->number;
    gatherer->title_columns =
        headings_count_up(line->cells.at, line->cells.count) ? line->cells.count : 0;
    gatherer->flat_cells = 0;
    memcpy(gatherer->title, line->label[0] ? line->label : line->cells.at[0].text, CELL_TEXT_SIZE);
    return FIFTEEN_OK;
}

/* An empty line ends a board, unless its size or its tiles show that rows are still to come. */
static enum effect take_empty_line(struct gatherer *gatherer)
{
    struct draft *draft = &gatherer->draft;
    gatherer->skipping = false;
    gatherer->flat_cells = 0;
    if (draft->rows == 0 || draft->closed > 0)
        return GOES_ON;
    if (draft->is_column)
        return ENDS_WITH_IT;
    if (stated_shape_is_counted(draft->shape))
        return stated_shape_is_list(draft->shape) ? ENDS_WITH_IT : GOES_ON;
    bool is_second = draft->after_gap;
    draft->after_gap = true;
    if (draft->has_size)
        return draft_is_tall_enough(draft) ? ENDS_WITH_IT : GOES_ON;
    if (is_second || draft_has_repeats(draft))
        return ENDS_WITH_IT;
    bool could_be_top_row = draft->rows == 1 && draft->width <= 4;
    if (draft->spaced || could_be_top_row)
        return GOES_ON;
    if (draft->shape.puzzle && draft_is_tall_enough(draft))
        return ENDS_WITH_IT;
    /* One 2x2x2 box in 70 has a whole 2x2 board for its first layer. */
    return draft_is_whole_with_blank(draft) && draft->cells.count > 4 ? ENDS_WITH_IT : GOES_ON;
}

static fifteen_status take_end(struct gatherer *gatherer)
{
    fifteen_context *context = gatherer->draft.context;
    struct source *source = &gatherer->lines.scanner.source;
    if (source->binary) {
        source->binary = false;
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the input is not text; save a spreadsheet as CSV, and unpack an archive");
    }
    gatherer->line = gatherer->title_line ? gatherer->title_line : 1;
    if (gatherer->title_line && gatherer->found_entry)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "\"%s\" comes after the last board; put a # before a comment", gatherer->title);
    if (gatherer->title_line)
        return FAIL(context, FIFTEEN_BAD_INPUT, "no board was found, only text such as \"%s\"",
                    gatherer->title);
    return gatherer->found_entry ? FIFTEEN_END
                                 : FAIL(context, FIFTEEN_BAD_INPUT, "no board was found");
}

/* A line that is an entry in itself. */
static fifteen_status take_other(struct gatherer *gatherer, const struct line *line)
{
    fifteen_context *context = gatherer->draft.context;
    gatherer->skipping = false;
    switch (line->kind) {
    case LINE_RECORD:
        return FIFTEEN_OK;
    case LINE_TOO_LONG:
        return fail_too_large(gatherer);
    case LINE_END:
        return take_end(gatherer);
    default:
        return FAIL_NO_MEMORY(context);
    }
}

static fifteen_status take_line(struct gatherer *gatherer, struct line *line, enum effect *effect)
{
    struct draft *draft = &gatherer->draft;
    struct scanner *scanner = &gatherer->lines.scanner;
    gatherer->line = line->number;
    if (scanner->source.failed)
        return FAIL(draft->context, FIFTEEN_IO_ERROR, "the input could not be read");
    if (scanner->source.binary && line->kind != LINE_END)
        return FIFTEEN_OK;
    if (line->kind == LINE_EMPTY) {
        *effect = take_empty_line(gatherer);
        return FIFTEEN_OK;
    }
    if (line->kind == LINE_CELLS && gatherer->skipping) {
        gatherer->skipping = !line->closes;
        return FIFTEEN_OK;
    }
    if (line->kind == LINE_CELLS &&
        (draft->is_column || column_begins(&gatherer->lines, draft, line)))
        return take_column(gatherer, line, effect);
    if (line->kind == LINE_CELLS)
        return take_cells(gatherer, line, effect);
    if (line->kind == LINE_END && draft->rows > 0 && scanner->depth > 0 &&
        !(draft->closed > 0 && draft_is_whole_with_blank(draft))) {
        gatherer->line = draft->line;
        return FAIL(draft->context, FIFTEEN_BAD_INPUT, "a bracket is never closed");
    }
    if (line->kind == LINE_NO_MEMORY || !draft_has_begun(draft)) {
        *effect = ENDS_WITH_IT;
        return take_other(gatherer, line);
    }
    *effect = ENDS_BEFORE_IT;
    return FIFTEEN_OK;
}

fifteen_status gatherer_next(struct gatherer *gatherer, bool *is_record)
{
    struct draft *draft = &gatherer->draft;
    fifteen_status status = FIFTEEN_OK;
    draft_start(draft, gatherer->shape);
    gatherer->title_line = 0;
    for (enum effect effect = GOES_ON; effect == GOES_ON && status == FIFTEEN_OK;) {
        struct line *line = lookahead_line(&gatherer->lines, draft);
        status = take_line(gatherer, line, &effect);
        *is_record = line->kind == LINE_RECORD && effect == ENDS_WITH_IT;
        if (effect != ENDS_BEFORE_IT)
            lookahead_advance(&gatherer->lines);
    }
    gatherer->found_entry = true;
    gatherer->flat_cells = draft->rows == 1 && !draft->after_gap ? draft->cells.count : 0;
    if (status == FIFTEEN_OK && !*is_record)
        gatherer->line = draft->line;
    return status;
}
