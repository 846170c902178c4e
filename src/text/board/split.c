/* The rules for where one board ends and the next begins, and for the lines that are not rows:
 * sizes, titles and empty lines. */
#include "text/board/stages.h"

#include "base/context.h"
#include "model/puzzle.h"
#include "text/board/raw_board.h"
#include "text/puzzle_name.h"

#include <stdio.h>
#include <string.h>

enum { SIZE_NAME_SIZE = 2 * CELL_TEXT_SIZE };

static bool is_lone_number(const struct line *line)
{
    return line && line->cells.count == 1 && line->cells.at[0].kind == CELL_NUMBER &&
           !cell_is_block(line->cells.at) && !line->label[0] && !line_puzzle(line) && !line->nested;
}

/* Whether the line begins a column: a flat list that is written one number to a line. A lone number
 * is a size, unless another follows it. */
static bool column_begins(struct lookahead *lines, const struct raw_board *raw,
                          const struct line *line)
{
    if (raw->rows > 0 || raw->shape.grid.width == 1 || stated_shape_is_list(raw->shape) ||
        !is_lone_number(line))
        return false;
    const struct line *next = lookahead_peek(lines);
    if (!is_lone_number(next))
        return false;
    /* "3" over "724" or "724506831" is a size after all, over digits that are run together. */
    uint32_t side = line->cells.at[0].value;
    uint32_t digits = next->cells.at[0].length;
    return digits <= 2 || (digits != side && square_side(digits) != side);
}

/* Whether the line is the next cell of a column. */
static bool column_goes_on(const struct raw_board *raw, const struct line *line)
{
    size_t count = raw->cells.count;
    bool has_shape =
        raw->shape.puzzle ? count == raw->shape.puzzle->cell_count : square_side(count) > 0;
    bool is_board = has_shape && raw->blanks > 0 && raw_board_is_whole(raw);
    return is_lone_number(line) && !(is_board && raw_board_count_repeats(raw, line) > 0);
}

/* Like raw_board_append(), but the raw board remains a single row. */
static bool column_append(struct raw_board *raw, struct line *line)
{
    if (!raw_board_append(raw, line))
        return false;
    raw->is_column = true;
    raw->rows = 1;
    raw->width = raw->cells.count;
    raw->cells.at[raw->cells.count - 1].starts_row = raw->cells.count == 1;
    return true;
}

/* Whether a line of so few cells could still be a row of the raw board. */
static bool could_be_row(const struct raw_board *raw, bool identical_tiles, size_t count)
{
    if (raw->shape.grid.width == 1 || stated_shape_is_list(raw->shape) ||
        (count > 1 && identical_tiles))
        return true;
    if (!raw_board_has_begun(raw) || raw_board_is_whole_with_blank(raw))
        return false;
    bool is_flat = square_side(raw->width) > 2 || raw->width == grid_cells(raw->shape.grid);
    bool awaits_row = raw->rows > 1 || (raw->rows == 1 && !is_flat);
    return count > 1 || raw->width == 2 ||
           (awaits_row && !raw->after_gap && !raw_board_is_tall_enough(raw));
}

/* Whether the line states a puzzle, as "4", "4x3", "4 4" and "coiled" do, rather than being a row.
 * If so, stores the puzzle's name, which may be misspelt. */
static bool size_line_read(const struct raw_board *raw, bool identical_tiles,
                           const struct line *line, char name[SIZE_NAME_SIZE])
{
    size_t count = line->cells.count;
    if (count == 0 || count > 3 || line->label[0] || line_puzzle(line) || line->nested)
        return false;
    const struct text_cell *first = &line->cells.at[0];
    const struct text_cell *last = &line->cells.at[count - 1];
    if (count == 1 && (puzzle_name_is_known(first->text) || puzzle_name_meant(first->text)))
        return snprintf(name, SIZE_NAME_SIZE, "%s", first->text) > 0;

    if (could_be_row(raw, identical_tiles, count) || cells_row_length(&line->cells, 0) < count ||
        first->text[strspn(first->text, "0123456789")] != '\0' ||
        strcmp(first->text, last->text) != 0 || (count == 3 && strcmp(first[1].text, "x") != 0))
        return false;
    return snprintf(name, SIZE_NAME_SIZE, "%sx%s", first->text, first->text) > 0;
}

/* What a line does to the entry that is being read. */
enum line_effect {
    GOES_ON,
    ENDS_WITH_IT,
    ENDS_BEFORE_IT, /* The line is kept for the next entry. */
};

void splitter_init(struct board_splitter *splitter, fifteen_context *context, struct source source)
{
    *splitter = (struct board_splitter){
        .lines.scanner = {.context = context, .source = source},
        .raw.context = context,
        .line = 1,
    };
}

void splitter_free(struct board_splitter *splitter)
{
    lookahead_free(&splitter->lines);
    raw_board_free(&splitter->raw);
    fifteen_puzzle_free(splitter->sized);
}

static fifteen_status take_size(struct board_splitter *splitter, const struct line *line,
                                const char *name)
{
    struct raw_board *raw = &splitter->raw;
    fifteen_puzzle_free(splitter->sized);
    fifteen_status status = fifteen_puzzle_create(raw->context, name, &splitter->sized);
    if (status == FIFTEEN_OK) {
        raw->has_size = true;
        raw->has_lone_size =
            line->cells.count == 1 && line->cells.at[0].kind == CELL_NUMBER && !line_puzzle(line);
        raw->line = line->number;
        status = raw_board_state_puzzle(raw, splitter->sized);
    }
    splitter->skipping = status != FIFTEEN_OK && (!line_puzzle(line) || line->cells.count == 0);
    return status;
}

static bool is_title(const struct raw_board *raw, const struct line *line)
{
    const struct cell_list *cells = &line->cells;
    bool fills_a_row = raw_board_has_begun(raw) && !raw->after_gap &&
                       !raw_board_is_whole_with_blank(raw) &&
                       cells->count == (raw->rows ? raw->width : raw->shape.grid.width);
    if (line->nested || fills_a_row)
        return false;
    /* After a label comes a lone value or a date, as in "Moves: 31". */
    if (line->label[0] && cells->count <= 3 &&
        cells_count_kinds(cells->at, cells->count).rows == cells->count)
        return true;
    return cells_are_text(cells->at, cells->count);
}

/* Whether a line that follows a closed list of rows, within an outer list, begins another layer of
 * the same board. It does if its tiles are new. */
static bool begins_another_layer(const struct raw_board *raw, const struct line *line)
{
    struct cell_counts counts = cells_count_kinds(line->cells.at, line->cells.count);
    size_t blank_repeats = counts.blanks > 0 && raw_board_has_blank(raw);
    return line->nested && line->cells.count == raw->width &&
           raw_board_count_repeats(raw, line) == blank_repeats &&
           (counts.highest > 0 || !raw_board_is_whole_with_blank(raw));
}

/* Boards need nothing between them, as the next one soon repeats this one's tiles. */
static bool begins_another_board(const struct board_splitter *splitter, const struct line *line)
{
    const struct raw_board *raw = &splitter->raw;
    size_t count = line->cells.count;
    if (stated_shape_is_counted(raw->shape))
        return raw->cells.count + count > raw->shape.puzzle->cell_count ||
               (!splitter->identical_tiles && count > 2 &&
                2 * raw_board_count_repeats(raw, line) > count);
    if (raw->closed > 0)
        return !begins_another_layer(raw, line);
    if (!splitter->identical_tiles && headings_explain_repeats(raw, line))
        return false;
    if (cells_row_length(&line->cells, 0) < count && !raw->trailing_slash)
        return true;
    if (splitter->identical_tiles)
        return false;
    size_t repeats = raw_board_count_repeats(raw, line);
    if (raw->after_gap && !raw->has_size)
        return repeats > 0 ||
               gap_between((uint32_t)count, (uint32_t)raw->width) > !raw_board_is_tall_enough(raw);
    bool could_be_flat = raw->rows == 1 && raw->width >= 4 && raw->width != raw->shape.grid.width;
    return 2 * repeats > count &&
           (could_be_flat || raw_board_is_tall_enough(raw) || raw_board_is_whole_with_blank(raw));
}

/* Whether no further row could belong to the raw board, so that none need be waited for. */
static bool is_complete(const struct board_splitter *splitter)
{
    const struct raw_board *raw = &splitter->raw;
    struct grid stated = raw->shape.grid;
    size_t count = raw->cells.count;
    if (!splitter->identical_tiles && headings_give_size(raw))
        return true;
    if (stated.width == 0)
        return raw->rows == 1 && (count == splitter->flat_cells || raw->packed) &&
               square_side(count) > 2 && (raw->packed || raw_board_is_whole_with_blank(raw));
    /* Rows without a blank may be the top of a larger board than --puzzle says. */
    if (!raw->has_size && !splitter->identical_tiles && !raw_board_has_blank(raw))
        return false;
    /* If the lone number was a count of boards, this is only a top row, and must stay with the
     * other rows. */
    if (raw->rows == 1 && count >= grid_cells(stated))
        return !raw->has_lone_size || splitter->identical_tiles ||
               (count > 4 && raw_board_is_whole_with_blank(raw));
    return raw->rows == stated.height &&
           (splitter->identical_tiles || (raw->width == stated.width && raw_board_is_whole(raw)));
}

static fifteen_status fail_too_large(struct board_splitter *splitter)
{
    return FAIL(splitter->raw.context, FIFTEEN_UNSUPPORTED,
                "the board is past the limit of 1,000,000 cells (1000x1000)");
}

/* A list of rows ends a board, unless it may be one layer of a box. */
static enum line_effect take_closing(struct raw_board *raw, const struct line *line)
{
    if (!line->closes || raw->rows == 0)
        return GOES_ON;
    if (line->closes_all || (raw->shape.puzzle && puzzle_is_grid(raw->shape.puzzle)))
        return ENDS_WITH_IT;
    if (raw->closed < UINT8_MAX)
        raw->closed++;
    return GOES_ON;
}

static fifteen_status take_row(struct board_splitter *splitter, struct line *line,
                               enum line_effect *effect)
{
    struct raw_board *raw = &splitter->raw;
    if (!splitter->identical_tiles)
        headings_drop_row_number(raw, line, splitter->title_line ? splitter->title_columns : 0);
    if (raw->rows > 0 && begins_another_board(splitter, line)) {
        *effect = ENDS_BEFORE_IT;
        return FIFTEEN_OK;
    }
    bool shows_rows = cells_row_length(&line->cells, 0) < line->cells.count;
    if (!raw_board_append(raw, line))
        return FAIL_NO_MEMORY(raw->context);
    if (raw->cells.count > MAX_CELLS + 1) {
        splitter->skipping = !shows_rows && raw->rows > 1;
        splitter->line = raw->line;
        return fail_too_large(splitter);
    }
    bool is_over = stated_shape_is_counted(raw->shape)
                       ? raw->cells.count >= raw->shape.puzzle->cell_count
                       : (shows_rows && !line->trailing_slash) || is_complete(splitter);
    *effect = is_over ? ENDS_WITH_IT : take_closing(raw, line);
    return FIFTEEN_OK;
}

static fifteen_status take_column(struct board_splitter *splitter, struct line *line,
                                  enum line_effect *effect)
{
    struct raw_board *raw = &splitter->raw;
    if (!column_goes_on(raw, line))
        *effect = ENDS_BEFORE_IT;
    else if (!column_append(raw, line))
        return FAIL_NO_MEMORY(raw->context);
    splitter->skipping = raw->cells.count > MAX_CELLS + 1;
    return splitter->skipping ? fail_too_large(splitter) : FIFTEEN_OK;
}

/* Whether a title has rows of one board on both sides. Were the board to end there, the rows after
 * it could join those of the next board, and make one that nobody wrote. */
static bool title_interrupts(struct board_splitter *splitter, const struct line *line)
{
    const struct raw_board *raw = &splitter->raw;
    if (line->cells.count == 0 || line->cells.at[0].kind != CELL_WORD ||
        raw_board_is_whole_with_blank(raw) || raw_board_is_tall_enough(raw))
        return false;
    const struct line *next = lookahead_peek(&splitter->lines);
    return next && next->cells.count == raw->width && raw_board_count_repeats(raw, next) == 0;
}

static fifteen_status take_cells(struct board_splitter *splitter, struct line *line,
                                 enum line_effect *effect)
{
    struct raw_board *raw = &splitter->raw;
    char size[SIZE_NAME_SIZE];
    bool is_size_line = size_line_read(raw, splitter->identical_tiles, line, size);
    if (is_size_line || line_puzzle(line)) {
        if (raw_board_has_begun(raw)) {
            *effect = ENDS_BEFORE_IT;
            return FIFTEEN_OK;
        }
        fifteen_status status = take_size(splitter, line, is_size_line ? size : line_puzzle(line));
        if (status != FIFTEEN_OK || is_size_line)
            return status;
    }
    if (line->cells.count == 0 && !line->label[0]) {
        *effect = take_closing(raw, line);
        return FIFTEEN_OK;
    }
    if (line->cells.count > 0 && !is_title(raw, line)) {
        bool shows_box =
            !raw_board_has_begun(raw) && !raw->shape.puzzle && has_varikon_block(&line->cells);
        fifteen_status status = shows_box ? take_size(splitter, line, "varikon") : FIFTEEN_OK;
        return status == FIFTEEN_OK ? take_row(splitter, line, effect) : status;
    }
    if (raw->rows > 0 && title_interrupts(splitter, line)) {
        cells_keep(&line->cells, 0, 1); /* Its first word is enough for the error. */
        return raw_board_append(raw, line) ? FIFTEEN_OK : FAIL_NO_MEMORY(raw->context);
    }
    if (raw->rows > 0) {
        *effect = ENDS_BEFORE_IT;
        return FIFTEEN_OK;
    }
    splitter->title_line = line->number;
    splitter->title_columns =
        headings_count_up(line->cells.at, line->cells.count) ? line->cells.count : 0;
    splitter->flat_cells = 0;
    memcpy(splitter->title, line->label[0] ? line->label : line->cells.at[0].text, CELL_TEXT_SIZE);
    return FIFTEEN_OK;
}

/* An empty line ends a board, unless its size or its tiles show that rows are still to come. */
static enum line_effect take_empty_line(struct board_splitter *splitter)
{
    struct raw_board *raw = &splitter->raw;
    splitter->skipping = false;
    splitter->flat_cells = 0;
    if (raw->rows == 0 || raw->closed > 0)
        return GOES_ON;
    if (raw->is_column)
        return ENDS_WITH_IT;
    if (stated_shape_is_counted(raw->shape))
        return stated_shape_is_list(raw->shape) ? ENDS_WITH_IT : GOES_ON;
    bool is_second = raw->after_gap;
    raw->after_gap = true;
    if (raw->has_size)
        return raw_board_is_tall_enough(raw) ? ENDS_WITH_IT : GOES_ON;
    if (is_second || raw_board_has_repeats(raw))
        return ENDS_WITH_IT;
    bool could_be_top_row = raw->rows == 1 && raw->width <= 4;
    if (raw->spaced || could_be_top_row)
        return GOES_ON;
    if (raw->shape.puzzle && raw_board_is_tall_enough(raw))
        return ENDS_WITH_IT;
    /* One 2x2x2 box in 70 has a whole 2x2 board for its first layer. */
    return raw_board_is_whole_with_blank(raw) && raw->cells.count > 4 ? ENDS_WITH_IT : GOES_ON;
}

static fifteen_status take_end(struct board_splitter *splitter)
{
    fifteen_context *context = splitter->raw.context;
    struct source *source = &splitter->lines.scanner.source;
    if (source->binary) {
        source->binary = false;
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the input is not text; save a spreadsheet as CSV, and unpack an archive");
    }
    splitter->line = splitter->title_line ? splitter->title_line : 1;
    if (splitter->title_line && splitter->found_entry)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "\"%s\" comes after the last board; put a # before a comment", splitter->title);
    if (splitter->title_line)
        return FAIL(context, FIFTEEN_BAD_INPUT, "no board was found, only text such as \"%s\"",
                    splitter->title);
    return splitter->found_entry ? FIFTEEN_END
                                 : FAIL(context, FIFTEEN_BAD_INPUT, "no board was found");
}

/* Handles a line that is an entry by itself: a record, an error or the end. */
static fifteen_status take_other(struct board_splitter *splitter, const struct line *line)
{
    fifteen_context *context = splitter->raw.context;
    splitter->skipping = false;
    switch (line->kind) {
    case LINE_RECORD:
        return FIFTEEN_OK;
    case LINE_TOO_LONG:
        return fail_too_large(splitter);
    case LINE_END:
        return take_end(splitter);
    default:
        return FAIL_NO_MEMORY(context);
    }
}

static fifteen_status take_line(struct board_splitter *splitter, struct line *line,
                                enum line_effect *effect)
{
    struct raw_board *raw = &splitter->raw;
    struct scanner *scanner = &splitter->lines.scanner;
    splitter->line = line->number;
    if (scanner->source.failed)
        return FAIL(raw->context, FIFTEEN_IO_ERROR, "the input could not be read");
    if (scanner->source.binary && line->kind != LINE_END)
        return FIFTEEN_OK;
    if (line->kind == LINE_EMPTY) {
        *effect = take_empty_line(splitter);
        return FIFTEEN_OK;
    }
    if (line->kind == LINE_CELLS && splitter->skipping) {
        splitter->skipping = !line->closes;
        return FIFTEEN_OK;
    }
    if (line->kind == LINE_CELLS && (raw->is_column || column_begins(&splitter->lines, raw, line)))
        return take_column(splitter, line, effect);
    if (line->kind == LINE_CELLS)
        return take_cells(splitter, line, effect);
    if (line->kind == LINE_END && raw->rows > 0 && scanner->depth > 0 &&
        !(raw->closed > 0 && raw_board_is_whole_with_blank(raw))) {
        splitter->line = raw->line;
        return FAIL(raw->context, FIFTEEN_BAD_INPUT, "a bracket is never closed");
    }
    if (line->kind == LINE_NO_MEMORY || !raw_board_has_begun(raw)) {
        *effect = ENDS_WITH_IT;
        return take_other(splitter, line);
    }
    *effect = ENDS_BEFORE_IT;
    return FIFTEEN_OK;
}

fifteen_status splitter_next(struct board_splitter *splitter, bool *is_record)
{
    struct raw_board *raw = &splitter->raw;
    fifteen_status status = FIFTEEN_OK;
    raw_board_start(raw, splitter->shape);
    splitter->title_line = 0;
    for (enum line_effect effect = GOES_ON; effect == GOES_ON && status == FIFTEEN_OK;) {
        struct line *line = lookahead_line(&splitter->lines, raw);
        status = take_line(splitter, line, &effect);
        *is_record = line->kind == LINE_RECORD && effect == ENDS_WITH_IT;
        if (effect != ENDS_BEFORE_IT)
            lookahead_advance(&splitter->lines);
    }
    splitter->found_entry = true;
    splitter->flat_cells = raw->rows == 1 && !raw->after_gap ? raw->cells.count : 0;
    if (status == FIFTEEN_OK && !*is_record)
        splitter->line = raw->line;
    return status;
}
