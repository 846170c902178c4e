/* Infers the sides of a box from its layers, and a board's shape from its rows or from the length
 * of a flat list. */
#include "text/board/stages.h"

#include "base/context.h"
#include "text/board/raw_board.h"

enum { MAX_LEVELS = MAX_AXES - 2 };

/* For each level of layers, from the innermost, how many rows its first one has. */
struct layer_levels {
    size_t count;
    size_t rows[MAX_LEVELS];
};

static bool measure_levels(const struct cell_list *cells, struct layer_levels *levels)
{
    size_t row = 1;
    for (size_t at = cells_row_length(cells, 0); at < cells->count; row++) {
        if (cells->at[at].layers > MAX_LEVELS)
            return false;
        while (levels->count < cells->at[at].layers)
            levels->rows[levels->count++] = row;
        at += cells_row_length(cells, at);
    }
    return true;
}

/* Finds where the layers first differ in size: the row, from 0, before which the wrong number of
 * levels end. The end of the board counts as a row. Returns 0 if the layers are even. */
static size_t find_uneven_row(const struct cell_list *cells, const struct layer_levels *levels)
{
    for (size_t at = cells_row_length(cells, 0), row = 1;; row++) {
        size_t ending = 0;
        while (ending < levels->count && row % levels->rows[ending] == 0)
            ending++;
        if (ending != (at < cells->count ? cells->at[at].layers : levels->count))
            return row;
        if (at == cells->count)
            return 0;
        at += cells_row_length(cells, at);
    }
}

/* How many rows lie between empty lines, if that is always the same; otherwise 0. */
static size_t rows_between_gaps(const struct cell_list *cells)
{
    size_t height = 0;
    size_t row = 1;
    for (size_t at = cells_row_length(cells, 0); at < cells->count; row++) {
        const struct text_cell *first = &cells->at[at];
        if (height == 0 && first->after_gap)
            height = row;
        if (first->layers > 0 || (height > 0 && first->after_gap != (row % height == 0)))
            return 0;
        at += cells_row_length(cells, at);
    }
    return height > 0 && row % height == 0 ? height : 0;
}

void layers_mark_gaps(struct raw_board *raw)
{
    struct cell_list *cells = &raw->cells;
    if (!raw->spaced || raw->shape.puzzle || raw->rows == raw->width ||
        rows_between_gaps(cells) < 2)
        return;
    for (size_t i = 1; i < cells->count; i++)
        cells->at[i].layers = cells->at[i].after_gap;
}

/* Stores all the sides but the width: just a height, if there are no layers. */
static fifteen_status layers_find_sides(const struct raw_board *raw, struct sides *sides)
{
    struct layer_levels levels = {0};
    if (!measure_levels(&raw->cells, &levels))
        return FAIL(raw->context, FIFTEEN_UNSUPPORTED,
                    "the board is past the limit of %d dimensions", MAX_AXES);
    size_t uneven = levels.count > 0 ? find_uneven_row(&raw->cells, &levels) : 0;
    if (uneven > 0)
        return FAIL(raw->context, FIFTEEN_BAD_INPUT,
                    "the layers differ in size after row %zu: the first layer has %zu row%s",
                    uneven, levels.rows[0], levels.rows[0] == 1 ? "" : "s");
    size_t inner = 1;
    sides->axes = 1;
    for (size_t level = 0; level <= levels.count; level++) {
        size_t outer = level < levels.count ? levels.rows[level] : raw->rows;
        sides->along[sides->axes++] = (uint32_t)(outer / inner);
        inner = outer;
    }
    return FIFTEEN_OK;
}

struct cell_row {
    const struct text_cell *cells;
    size_t length;
};

/* The row that starts at index `first`, or its rest; empty past the last. */
static struct cell_row row_at(const struct raw_board *raw, size_t first)
{
    return (struct cell_row){raw->cells.at + first, cells_row_length(&raw->cells, first)};
}

/* Makes an empty board. It is on the stated puzzle if these could be its sides, since a stated box
 * need not mark its layers. */
static fifteen_status create_board(struct shaper *shaper, const struct raw_board *raw,
                                   struct sides sides, fifteen_board **board)
{
    const fifteen_puzzle *stated = raw->shape.puzzle;
    struct grid rows = {sides.along[0], sides.along[1]};
    bool fits = stated && (sides.axes == 2 ? grid_equal(raw->shape.grid, rows)
                                           : sides_equal(&stated->sides, &sides));
    if (fits && !stated->has_colours) {
        if (!shaper->puzzle || strcmp(shaper->puzzle->name, stated->name) != 0 ||
            !puzzle_equal(shaper->puzzle, stated)) {
            fifteen_puzzle_free(shaper->puzzle);
            shaper->puzzle = puzzle_retain(stated);
        }
    } else if (!shaper->puzzle || shaper->puzzle->kind == PUZZLE_GRAPH ||
               !sides_equal(&shaper->puzzle->sides, &sides)) {
        fifteen_puzzle_free(shaper->puzzle);
        fifteen_status status = puzzle_create_box(raw->context, &sides, &shaper->puzzle);
        if (status != FIFTEEN_OK)
            return status;
    }
    return board_create_empty(shaper->puzzle, board);
}

static struct sides sides_of(struct grid grid)
{
    return (struct sides){2, {grid.width, grid.height}};
}

/* The height of the squarest rectangle of that many cells. */
static size_t squarest_height(size_t cells)
{
    size_t height = 1;
    for (size_t side = 2; side * side <= cells; side++)
        height = cells % side == 0 ? side : height;
    return height;
}

/* Given one cell too many, decides whether the first is the line's number. If the cells are a valid
 * board with it, it could be a tile, and only the line before can tell. */
static bool starts_with_number(const struct shaper *shaper, const struct raw_board *raw)
{
    const struct text_cell *first = &raw->cells.at[0];
    if (first->kind == CELL_WORD || (raw->blanks == 0 && raw->rows > 1))
        return false;
    if (!raw_board_is_whole(raw) || (cell_is_blank(first) && raw->blanks > 1))
        return true;
    return first->value == raw->highest &&
           (shaper->numbered || (raw->rows == 1 && squarest_height(raw->cells.count) == 1));
}

/* The separator that stands between all of a row's cells, or SEPARATORS if none does. */
static size_t separator_of(struct cell_row row)
{
    for (size_t separator = SEPARATORS; separator-- > 0;) {
        size_t i = 1;
        while (i < row.length && row.cells[i].before[separator] > 0)
            i++;
        if (i == row.length && row.length > 1)
            return separator;
    }
    return SEPARATORS;
}

static size_t count_separators(struct cell_row row, size_t separator)
{
    size_t count = row.cells[row.length - 1].after;
    for (size_t i = 0; i < row.length; i++)
        count += row.cells[i].before[separator];
    return count;
}

/* Places each cell by the separators before it, of which `margin` lead up to the first column. */
static bool place_by_separators(struct cell_row row, size_t separator, size_t margin,
                                uint32_t *tiles, size_t width)
{
    size_t field = 0;
    for (size_t i = 0; i < row.length; i++) {
        size_t step = row.cells[i].before[separator];
        field += step;
        if ((i > 0 && step == 0) || field < margin || field - margin >= width)
            return false;
        tiles[field - margin] = row.cells[i].value;
    }
    return true;
}

static bool are_aligned(const struct text_cell *a, const struct text_cell *b)
{
    return a->column == b->column || a->column + a->length == b->column + b->length;
}

/* Whether a cell could have been left out before this one. */
static bool follows_gap(const struct text_cell *cell)
{
    return cell->starts_row || cell->column >= cell[-1].column + cell[-1].length + 3;
}

/* Where the one missing cell of a row lies, by the columns of a full row; SIZE_MAX if unclear. */
static size_t find_gap(struct cell_row row, struct cell_row full, bool is_last)
{
    size_t gap = 0;
    while (gap < row.length && are_aligned(&row.cells[gap], &full.cells[gap]))
        gap++;
    size_t end = gap;
    while (end < row.length && are_aligned(&row.cells[end], &full.cells[end + 1]))
        end++;
    if (end == row.length && (gap == row.length || follows_gap(&row.cells[gap])))
        return gap;
    for (size_t i = 1; i < row.length; i++)
        is_last &= !follows_gap(&row.cells[i]);
    return is_last ? row.length : SIZE_MAX;
}

static bool place_short_row(const struct raw_board *raw, struct cell_row row, struct cell_row full,
                            uint32_t *tiles)
{
    size_t separator = separator_of(full);
    if (raw->blanks > 0 || row.length > full.length)
        return false;
    /* One blank may be left off a row's end, but several must each have their empty cell. */
    bool lacks_one = raw->cells.count + 1 == raw->rows * full.length;
    if (separator < SEPARATORS)
        return (lacks_one ||
                count_separators(row, separator) == count_separators(full, separator)) &&
               place_by_separators(row, separator, full.cells[0].before[separator], tiles,
                                   full.length);
    if (!lacks_one)
        return false;
    bool is_last = row.cells + row.length == raw->cells.at + raw->cells.count;
    size_t gap = find_gap(row, full, is_last);
    for (size_t i = 0; i < row.length; i++)
        tiles[i + (i >= gap)] = row.cells[i].value;
    return gap != SIZE_MAX;
}

static fifteen_status fail_ragged(struct shaper *shaper, const struct raw_board *raw, size_t index,
                                  struct cell_row row, struct cell_row full)
{
    shaper->line = row.cells[0].line;
    return FAIL(raw->context, FIFTEEN_BAD_INPUT, "row %zu has %zu cell%s, but %s has %zu",
                index + 1, row.length, row.length == 1 ? "" : "s",
                full.cells == raw->cells.at ? "the first" : "another", full.length);
}

/* The row whose length the others should have: a full one if rows may be short, and otherwise a
 * typical one. */
static struct cell_row model_row(const struct raw_board *raw)
{
    struct cell_row first = row_at(raw, 0);
    struct cell_row second = row_at(raw, first.length);
    size_t wanted = raw->blanks == 0 ? raw->width : raw->shape.grid.width;
    for (size_t at = 0; wanted > 0 && at < raw->cells.count; at += row_at(raw, at).length)
        if (row_at(raw, at).length == wanted)
            return row_at(raw, at);
    bool first_is_odd = second.length != first.length &&
                        second.length == row_at(raw, first.length + second.length).length;
    return first_is_odd ? second : first;
}

static fifteen_status place_rows(struct shaper *shaper, const struct raw_board *raw,
                                 struct cell_row full, uint32_t *tiles)
{
    size_t first = shaper->numbered;
    for (size_t index = 0; index < raw->rows; index++, tiles += full.length) {
        struct cell_row row = row_at(raw, first);
        first += row.length;
        if (row.length != full.length) {
            if (!place_short_row(raw, row, full, tiles))
                return fail_ragged(shaper, raw, index, row, full);
            continue;
        }
        for (size_t i = 0; i < row.length; i++)
            tiles[i] = row.cells[i].value;
    }
    return FIFTEEN_OK;
}

static fifteen_status shape_rows(struct shaper *shaper, const struct raw_board *raw,
                                 fifteen_board **board)
{
    struct cell_row top = row_at(raw, 0);
    struct cell_row second = row_at(raw, top.length);
    shaper->numbered = top.length == second.length + 1 &&
                       raw->cells.count == raw->rows * second.length + 1 &&
                       second.cells[0].line == top.cells[0].line && starts_with_number(shaper, raw);
    struct cell_row full = shaper->numbered ? second : model_row(raw);
    struct sides sides = {.along = {(uint32_t)full.length}};
    const fifteen_puzzle *stated = raw->shape.puzzle;
    fifteen_status status = layers_find_sides(raw, &sides);
    if (status == FIFTEEN_OK)
        status = create_board(shaper, raw, sides, board);
    if (status == FIFTEEN_OK)
        status = place_rows(shaper, raw, full, (*board)->tiles);
    if (status == FIFTEEN_OK && stated && !puzzle_equal(stated, (*board)->puzzle))
        return FAIL(raw->context, FIFTEEN_BAD_INPUT, "%s says %s, but the rows say %s",
                    raw->shape.by, stated->name, (*board)->puzzle->name);
    return status;
}

/* The shape of a flat list of that many cells, or zero. */
static struct grid flat_shape(const struct raw_board *raw, size_t cells)
{
    struct grid stated = raw->shape.grid;
    if (stated.width > 0)
        return grid_cells(stated) == cells ? stated : (struct grid){0};
    if (raw->shape.any_list)
        return cells == raw->cells.count ? (struct grid){(uint32_t)cells, 1} : (struct grid){0};
    return (struct grid){square_side(cells), square_side(cells)};
}

static fifteen_status fail_flat(const struct raw_board *raw)
{
    size_t count = raw->cells.count;
    size_t height = squarest_height(count);
    struct grid stated = raw->shape.grid;
    const char *plural = count == 1 ? "" : "s";
    if (raw->blanks == 0 && flat_shape(raw, count + 1).width > 0 && count > 3)
        return FAIL(raw->context, FIFTEEN_BAD_INPUT,
                    "there are %zu tiles and no blank; write 0 where the blank is", count);
    if (stated.width > 0)
        return FAIL(raw->context, FIFTEEN_BAD_INPUT,
                    "%s says %s, but the board has %zu cell%s, not %u", raw->shape.by,
                    raw->shape.puzzle->name, count, plural, grid_cells(stated));
    if (height > 1 && raw_board_is_whole(raw))
        return FAIL(raw->context, FIFTEEN_BAD_INPUT,
                    "%zu cells could be %zux%zu or %zux%zu; give --puzzle, or put / between rows",
                    count, count / height, height, height, count / height);
    return FAIL(raw->context, FIFTEEN_BAD_INPUT,
                "a list of %zu cell%s is not a square board; is one missing, or one too many?",
                count, plural);
}

/* A flat list with no blank may have an empty cell for it. */
static fifteen_status shape_flat_with_empty_cell(struct shaper *shaper, const struct raw_board *raw,
                                                 fifteen_board **board)
{
    struct cell_row row = row_at(raw, 0);
    struct grid grid = flat_shape(raw, row.length + 1);
    size_t separator = separator_of(row);
    if (raw->blanks > 0 || grid.width == 0 || separator == SEPARATORS)
        return fail_flat(raw);
    fifteen_status status = create_board(shaper, raw, sides_of(grid), board);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t *tiles = (*board)->tiles;
    if (!place_by_separators(row, separator, 0, tiles, row.length + 1) ||
        (tiles[row.length] == BLANK && row.cells[row.length - 1].after == 0))
        return fail_flat(raw);
    return FIFTEEN_OK;
}

static fifteen_status shape_flat(struct shaper *shaper, const struct raw_board *raw,
                                 fifteen_board **board)
{
    size_t count = raw->cells.count;
    shaper->numbered = flat_shape(raw, count - 1).width > 0 && starts_with_number(shaper, raw);
    struct cell_row row = row_at(raw, shaper->numbered);
    struct grid grid = flat_shape(raw, row.length);
    if (grid.width == 0)
        return shape_flat_with_empty_cell(shaper, raw, board);
    fifteen_status status = create_board(shaper, raw, sides_of(grid), board);
    return status == FIFTEEN_OK ? place_rows(shaper, raw, row, (*board)->tiles) : status;
}

/* Reads a flat list for a graph. It may have no blank, so none is supplied, and no number is taken
 * for a label. */
static fifteen_status shape_list(struct shaper *shaper, const struct raw_board *raw,
                                 fifteen_board **board)
{
    const struct cell_list *cells = &raw->cells;
    const fifteen_puzzle *puzzle = raw->shape.puzzle;
    shaper->numbered = false;
    if (cells->count != puzzle->cell_count)
        return FAIL(raw->context, FIFTEEN_BAD_INPUT, "the board has %zu cell%s, but %s%s has %u",
                    cells->count, cells->count == 1 ? "" : "s", puzzle->full_name ? "the " : "",
                    puzzle->full_name ? "graph" : puzzle->name, puzzle->cell_count);
    fifteen_status status = create_board(shaper, raw, sides_of(raw->shape.grid), board);
    for (size_t i = 0; status == FIFTEEN_OK && i < cells->count; i++)
        (*board)->tiles[i] = cells->at[i].value;
    return status;
}

fifteen_status shape_board(struct shaper *shaper, const struct raw_board *raw,
                           fifteen_board **board)
{
    *board = NULL;
    shaper->line = raw->line;
    if (raw->rows == 0)
        return FAIL(raw->context, FIFTEEN_BAD_INPUT, "%s says %s, but no rows follow",
                    raw->shape.by, raw->shape.puzzle->name);
    fifteen_status status = stated_shape_is_list(raw->shape) ? shape_list(shaper, raw, board)
                            : raw->rows == 1                 ? shape_flat(shaper, raw, board)
                                                             : shape_rows(shaper, raw, board);
    if (status != FIFTEEN_OK) {
        fifteen_board_free(*board);
        *board = NULL;
    }
    return status;
}
