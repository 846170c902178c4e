/* Collects a board's rows with counts of its tiles, and recognises headings among them. */
#include "text/board/raw_board.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/board.h"

#include <stdlib.h>
#include <string.h>

/* Grows the table of tiles seen on demand, since most boards are small. */
static bool reserve_seen(struct raw_board *raw, uint32_t tile)
{
    size_t old_size = raw->seen_size;
    uint8_t *seen = memory_reserve(raw->context, raw->seen, &raw->seen_size, tile + 1, 1);
    if (seen) {
        memset(seen + old_size, 0, raw->seen_size - old_size);
        raw->seen = seen;
    }
    return seen != NULL;
}

static void forget_tiles(struct raw_board *raw)
{
    for (size_t i = 0; i < raw->cells.count; i++)
        if (raw->cells.at[i].value < raw->seen_size)
            raw->seen[raw->cells.at[i].value] = false;
}

void raw_board_start(struct raw_board *raw, struct stated_shape shape)
{
    forget_tiles(raw);
    *raw = (struct raw_board){
        .context = raw->context,
        .cells = {raw->cells.at, 0, raw->cells.capacity},
        .shape = shape,
        .seen = raw->seen,
        .seen_size = raw->seen_size,
    };
}

void raw_board_free(struct raw_board *raw)
{
    memory_free(raw->context, raw->cells.at);
    memory_free(raw->context, raw->seen);
}

fifteen_status raw_board_state_puzzle(struct raw_board *raw, const fifteen_puzzle *puzzle)
{
    struct stated_shape given = raw->shape;
    bool is_size = puzzle->kind != PUZZLE_GRAPH;
    /* A size agrees with any puzzle that has those sides: "4x4" does with the coiled puzzle. */
    if (is_size && stated_shape_is_counted(given) &&
        sides_equal(&given.puzzle->sides, &puzzle->sides))
        return FIFTEEN_OK;
    raw->shape = stated_shape_of(puzzle, puzzle_is_grid(puzzle) ? "the size" : "its name");
    if (!given.puzzle || puzzle_equal(given.puzzle, puzzle) || (given.yields && !is_size))
        return FIFTEEN_OK;
    return stated_shape_fail(given, puzzle, raw->shape.by);
}

fifteen_status stated_shape_fail(struct stated_shape shape, const fifteen_puzzle *other,
                                 const char *by)
{
    bool same_name = strcmp(shape.puzzle->name, other->name) == 0;
    return FAIL(other->context, FIFTEEN_BAD_INPUT, "%s says %s, but %s says %s", shape.by,
                shape.puzzle->name, by, same_name ? "one with other edges" : other->name);
}

static void count_cells(struct raw_board *raw, const struct cell_list *cells,
                        struct cell_counts counts)
{
    size_t row_length = 0;
    raw->rows += counts.rows;
    raw->blanks += counts.blanks;
    raw->highest = counts.highest > raw->highest ? counts.highest : raw->highest;
    for (const struct text_cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        row_length = cell->starts_row ? 1 : row_length + 1;
        raw->width = row_length > raw->width ? row_length : raw->width;
        raw->distinct += cell->value != BLANK && !raw->seen[cell->value];
        raw->seen[cell->value] = true;
    }
}

bool raw_board_append(struct raw_board *raw, struct line *line)
{
    struct cell_list *cells = &raw->cells;
    struct cell_counts counts = cells_count_kinds(line->cells.at, line->cells.count);
    if (!reserve_seen(raw, counts.highest) ||
        (cells->count > 0 && !cells_reserve(raw->context, cells, cells->count + line->cells.count)))
        return false;
    count_cells(raw, &line->cells, counts);
    line->cells.at[0].layers = raw->closed;
    line->cells.at[0].after_gap = raw->after_gap;
    raw->closed = 0;
    if (cells->count == 0) {
        struct cell_list spare = *cells;
        *cells = line->cells;
        line->cells = spare;
        raw->line = raw->has_size ? raw->line : line->number;
    } else {
        memcpy(cells->at + cells->count, line->cells.at, line->cells.count * sizeof *cells->at);
        cells->count += line->cells.count;
    }
    raw->packed = line->packed;
    raw->trailing_slash = line->trailing_slash;
    raw->spaced |= raw->after_gap;
    raw->after_gap = false;
    return true;
}

/* Drops the first row, which must exist. */
static void raw_board_drop_top_row(struct raw_board *raw)
{
    struct cell_list *cells = &raw->cells;
    size_t length = cells_row_length(cells, 0);
    forget_tiles(raw);
    cells_keep(cells, length, cells->count - length);
    raw->rows = raw->width = raw->blanks = raw->distinct = raw->highest = 0;
    count_cells(raw, cells, cells_count_kinds(cells->at, cells->count));
}

size_t raw_board_count_repeats(const struct raw_board *raw, const struct line *line)
{
    size_t repeats = 0;
    bool blank_repeats = false;
    for (size_t i = 0; i < line->cells.count; i++) {
        const struct text_cell *cell = &line->cells.at[i];
        repeats += cell->value != BLANK && raw_board_has_seen(raw, cell->value);
        blank_repeats |= cell_is_blank(cell) && raw_board_has_blank(raw);
    }
    return repeats + blank_repeats;
}

/* A heading's place in its series: the number at its end, or else its one letter. */
static unsigned long place_of(const struct text_cell *cell)
{
    const char *digits = cell->text + strcspn(cell->text, "0123456789");
    return *digits || cell->length > 1 ? strtoul(digits, NULL, 10) : (unsigned char)cell->text[0];
}

bool headings_count_up(const struct text_cell *first, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (first[i].kind != first->kind || place_of(&first[i]) != place_of(first) + i)
            return false;
    return count > 1;
}

static size_t top_length(const struct raw_board *raw)
{
    return cells_row_length(&raw->cells, 0);
}

/* Whether the first row numbers the columns, beginning with `start`. */
static bool top_counts_from(const struct raw_board *raw, uint32_t start)
{
    const struct text_cell *top = raw->cells.at;
    return raw->rows > 0 && top->kind == CELL_NUMBER && top->value == start &&
           headings_count_up(top, top_length(raw));
}

void headings_drop_row_number(struct raw_board *raw, struct line *line, size_t titles)
{
    struct cell_list *cells = &line->cells;
    uint32_t number = cells->at[0].value;
    if (cells->count < 3 || cells->at[0].kind != CELL_NUMBER ||
        cells_row_length(cells, 0) < cells->count)
        return;
    size_t columns = cells->count - 1;
    if (raw->next_row_number > 0) {
        if (number != raw->next_row_number || columns > raw->width + 1)
            return;
    } else if (raw->rows == 1 && raw->width == columns && number <= 1 &&
               top_counts_from(raw, number)) {
        raw_board_drop_top_row(raw);
    } else if (raw->rows > 0 || titles != columns || number > 1) {
        return;
    }
    raw->next_row_number = number + 1;
    cells_keep(cells, 1, columns);
}

/* How many cells a board has, if the first row is its two sides; or 0. */
static uint64_t cells_by_size(const struct raw_board *raw)
{
    const struct text_cell *top = raw->cells.at;
    if (raw->has_size || raw->rows == 0 || top_length(raw) != 2)
        return 0;
    return top[0].value > 1 && top[1].value > 1 ? (uint64_t)top[0].value * top[1].value : 0;
}

static bool is_side(const struct raw_board *raw, size_t length)
{
    return length == raw->cells.at[0].value || length == raw->cells.at[1].value;
}

/* Whether the line repeats no tile but those of the first row. */
static bool repeats_only_top(const struct raw_board *raw, const struct line *line, bool is_size)
{
    for (size_t i = 0; i < line->cells.count; i++) {
        uint32_t tile = line->cells.at[i].value;
        bool is_in_top = is_size ? is_side(raw, tile) : tile < line->cells.count;
        if (tile != BLANK && !is_in_top && raw_board_has_seen(raw, tile))
            return false;
    }
    return true;
}

bool headings_explain_repeats(const struct raw_board *raw, const struct line *line)
{
    size_t count = line->cells.count;
    if (raw->rows > 1 && raw->blanks > 0 && raw_board_is_whole(raw))
        return false;
    uint64_t cells = cells_by_size(raw);
    if (cells > 0 && raw->cells.count - 2 + count <= cells &&
        (count == cells || is_side(raw, count)))
        return repeats_only_top(raw, line, true);
    /* A line that has only the first row's tiles is the next board of a run of flat lists. */
    struct cell_counts counts = cells_count_kinds(line->cells.at, count);
    return count == raw->width && counts.rows == 1 && !raw->after_gap &&
           (raw->rows > 1 || counts.highest >= count) && top_counts_from(raw, 0) &&
           repeats_only_top(raw, line, false);
}

/* Whether the rows under the first, whose cells and blanks are given, hold each tile once. */
static bool rest_is_whole(const struct raw_board *raw, size_t top_cells, size_t top_blanks)
{
    size_t cells = raw->cells.count - top_cells;
    size_t blanks = raw->blanks - top_blanks;
    return raw->distinct == raw->highest && cells - blanks == raw->distinct &&
           (blanks > 0 || cells < (raw->rows - 1) * raw->width);
}

bool headings_give_size(const struct raw_board *raw)
{
    uint64_t cells = cells_by_size(raw);
    return cells > 0 && cells == (raw->rows - 1) * raw->width && rest_is_whole(raw, 2, 0) &&
           (raw->rows == 2 || is_side(raw, raw->width));
}

fifteen_status headings_drop(struct raw_board *raw)
{
    const struct text_cell *top = raw->cells.at;
    bool is_size = headings_give_size(raw);
    if (is_size && raw->rows == 2 && !raw->shape.puzzle)
        return FAIL(raw->context, FIFTEEN_BAD_INPUT,
                    "the size \"%u %u\" does not say which is the width; write %ux%u or %ux%u, "
                    "width first",
                    top[0].value, top[1].value, top[0].value, top[1].value, top[1].value,
                    top[0].value);
    if (is_size || (raw->rows > 2 && top_length(raw) == raw->width && top_counts_from(raw, 0) &&
                    rest_is_whole(raw, raw->width, 1)))
        raw_board_drop_top_row(raw);
    return FIFTEEN_OK;
}
