#include "text/shape.h"

#include "base/context.h"
#include "text/layers.h"

struct row {
    const struct cell *cells;
    size_t length;
};

/* The row that starts at index `first`, or its rest; empty past the last. */
static struct row row_at(const struct draft *draft, size_t first)
{
    return (struct row){draft->cells.at + first, cells_row_length(&draft->cells, first)};
}

/* On the stated puzzle, if these could be its sides: its layers need not be marked. */
static fifteen_status create_board(struct shaper *shaper, const struct draft *draft,
                                   struct sides sides, fifteen_board **board)
{
    const fifteen_puzzle *stated = draft->shape.puzzle;
    struct grid rows = {sides.along[0], sides.along[1]};
    bool fits = stated && (sides.axes == 2 ? grid_equal(draft->shape.grid, rows)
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
        fifteen_status status = puzzle_create_box(draft->context, &sides, &shaper->puzzle);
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

/* Whether the first cell, which is one too many, is the line's number. If the cells are a board
 * with it, it may as well be a tile, and only the line before can tell. */
static bool starts_with_number(const struct shaper *shaper, const struct draft *draft)
{
    const struct cell *first = &draft->cells.at[0];
    if (first->kind == CELL_WORD || (draft->blanks == 0 && draft->rows > 1))
        return false;
    if (!draft_is_whole(draft) || (cell_is_blank(first) && draft->blanks > 1))
        return true;
    return first->value == draft->highest &&
           (shaper->numbered || (draft->rows == 1 && squarest_height(draft->cells.count) == 1));
}

/* The separator that stands between all of a row's cells, or SEPARATORS if none does. */
static size_t separator_of(struct row row)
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

static size_t count_separators(struct row row, size_t separator)
{
    size_t count = row.cells[row.length - 1].after;
    for (size_t i = 0; i < row.length; i++)
        count += row.cells[i].before[separator];
    return count;
}

/* Places each cell by the separators before it, of which `margin` lead up to the first column. */
static bool place_by_separators(struct row row, size_t separator, size_t margin, uint32_t *tiles,
                                size_t width)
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

static bool are_aligned(const struct cell *a, const struct cell *b)
{
    return a->column == b->column || a->column + a->length == b->column + b->length;
}

/* Whether a cell could have been left out before this one. */
static bool follows_gap(const struct cell *cell)
{
    return cell->starts_row || cell->column >= cell[-1].column + cell[-1].length + 3;
}

/* Where the one missing cell of a row lies, by the columns of a full row; SIZE_MAX if unclear. */
static size_t find_gap(struct row row, struct row full, bool is_last)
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

static bool place_short_row(const struct draft *draft, struct row row, struct row full,
                            uint32_t *tiles)
{
    size_t separator = separator_of(full);
    if (draft->blanks > 0 || row.length > full.length)
        return false;
    /* One blank may be left off a row's end, but several must each have their empty cell. */
    bool lacks_one = draft->cells.count + 1 == draft->rows * full.length;
    if (separator < SEPARATORS)
        return (lacks_one ||
                count_separators(row, separator) == count_separators(full, separator)) &&
               place_by_separators(row, separator, full.cells[0].before[separator], tiles,
                                   full.length);
    if (!lacks_one)
        return false;
    bool is_last = row.cells + row.length == draft->cells.at + draft->cells.count;
    size_t gap = find_gap(row, full, is_last);
    for (size_t i = 0; i < row.length; i++)
        tiles[i + (i >= gap)] = row.cells[i].value;
    return gap != SIZE_MAX;
}

static fifteen_status fail_ragged(struct shaper *shaper, const struct draft *draft, size_t index,
                                  struct row row, struct row full)
{
    shaper->line = row.cells[0].line;
    return FAIL(draft->context, FIFTEEN_BAD_INPUT, "row %zu has %zu cell%s, but %s has %zu",
                index + 1, row.length, row.length == 1 ? "" : "s",
                full.cells == draft->cells.at ? "the first" : "another", full.length);
}

/* The row that the others should match: a full one if some may be short, else a typical one. */
static struct row model_row(const struct draft *draft)
{
    struct row first = row_at(draft, 0);
    struct row second = row_at(draft, first.length);
    size_t wanted = draft->blanks == 0 ? draft->width : draft->shape.grid.width;
    for (size_t at = 0; wanted > 0 && at < draft->cells.count; at += row_at(draft, at).length)
        if (row_at(draft, at).length == wanted)
            return row_at(draft, at);
    bool first_is_odd = second.length != first.length &&
                        second.length == row_at(draft, first.length + second.length).length;
    return first_is_odd ? second : first;
}

static fifteen_status place_rows(struct shaper *shaper, const struct draft *draft, struct row full,
                                 uint32_t *tiles)
{
    size_t first = shaper->numbered;
    for (size_t index = 0; index < draft->rows; index++, tiles += full.length) {
        struct row row = row_at(draft, first);
        first += row.length;
        if (row.length != full.length) {
            if (!place_short_row(draft, row, full, tiles))
                return fail_ragged(shaper, draft, index, row, full);
            continue;
        }
        for (size_t i = 0; i < row.length; i++)
            tiles[i] = row.cells[i].value;
    }
    return FIFTEEN_OK;
}

static fifteen_status shape_rows(struct shaper *shaper, const struct draft *draft,
                                 fifteen_board **board)
{
    struct row top = row_at(draft, 0);
    struct row second = row_at(draft, top.length);
    shaper->numbered =
        top.length == second.length + 1 && draft->cells.count == draft->rows * second.length + 1 &&
        second.cells[0].line == top.cells[0].line && starts_with_number(shaper, draft);
    struct row full = shaper->numbered ? second : model_row(draft);
    struct sides sides = {.along = {(uint32_t)full.length}};
    const fifteen_puzzle *stated = draft->shape.puzzle;
    fifteen_status status = layers_find_sides(draft, &sides);
    if (status == FIFTEEN_OK)
        status = create_board(shaper, draft, sides, board);
    if (status == FIFTEEN_OK)
        status = place_rows(shaper, draft, full, (*board)->tiles);
    if (status == FIFTEEN_OK && stated && !puzzle_equal(stated, (*board)->puzzle))
        return FAIL(draft->context, FIFTEEN_BAD_INPUT, "%s says %s, but the rows say %s",
                    draft->shape.by, stated->name, (*board)->puzzle->name);
    return status;
}

/* The shape of a flat list of that many cells, or zero. */
static struct grid flat_shape(const struct draft *draft, size_t cells)
{
    struct grid stated = draft->shape.grid;
    if (stated.width > 0)
        return grid_cells(stated) == cells ? stated : (struct grid){0};
    if (draft->shape.any_list)
        return cells == draft->cells.count ? (struct grid){(uint32_t)cells, 1} : (struct grid){0};
    return (struct grid){square_side(cells), square_side(cells)};
}

static fifteen_status fail_flat(const struct draft *draft)
{
    size_t count = draft->cells.count;
    size_t height = squarest_height(count);
    struct grid stated = draft->shape.grid;
    const char *plural = count == 1 ? "" : "s";
    if (draft->blanks == 0 && flat_shape(draft, count + 1).width > 0 && count > 3)
        return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                    "there are %zu tiles and no blank; write 0 where the blank is", count);
    if (stated.width > 0)
        return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                    "%s says %s, but the board has %zu cell%s, not %u", draft->shape.by,
                    draft->shape.puzzle->name, count, plural, grid_cells(stated));
    if (height > 1 && draft_is_whole(draft))
        return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                    "%zu cells could be %zux%zu or %zux%zu; give --puzzle, or put / between rows",
                    count, count / height, height, height, count / height);
    return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                "a list of %zu cell%s is not a square board; is one missing, or one too many?",
                count, plural);
}

/* A flat list with no blank may have an empty cell for it. */
static fifteen_status shape_flat_with_empty_cell(struct shaper *shaper, const struct draft *draft,
                                                 fifteen_board **board)
{
    struct row row = row_at(draft, 0);
    struct grid grid = flat_shape(draft, row.length + 1);
    size_t separator = separator_of(row);
    if (draft->blanks > 0 || grid.width == 0 || separator == SEPARATORS)
        return fail_flat(draft);
    fifteen_status status = create_board(shaper, draft, sides_of(grid), board);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t *tiles = (*board)->tiles;
    if (!place_by_separators(row, separator, 0, tiles, row.length + 1) ||
        (tiles[row.length] == BLANK && row.cells[row.length - 1].after == 0))
        return fail_flat(draft);
    return FIFTEEN_OK;
}

static fifteen_status shape_flat(struct shaper *shaper, const struct draft *draft,
                                 fifteen_board **board)
{
    size_t count = draft->cells.count;
    shaper->numbered = flat_shape(draft, count - 1).width > 0 && starts_with_number(shaper, draft);
    struct row row = row_at(draft, shaper->numbered);
    struct grid grid = flat_shape(draft, row.length);
    if (grid.width == 0)
        return shape_flat_with_empty_cell(shaper, draft, board);
    fifteen_status status = create_board(shaper, draft, sides_of(grid), board);
    return status == FIFTEEN_OK ? place_rows(shaper, draft, row, (*board)->tiles) : status;
}

/* A board on a graph may have no blank, so nothing is supplied to it or taken for a label. */
static fifteen_status shape_list(struct shaper *shaper, const struct draft *draft,
                                 fifteen_board **board)
{
    const struct cells *cells = &draft->cells;
    const fifteen_puzzle *puzzle = draft->shape.puzzle;
    shaper->numbered = false;
    if (cells->count != puzzle->cell_count)
        return FAIL(draft->context, FIFTEEN_BAD_INPUT, "the board has %zu cell%s, but %s%s has %u",
                    cells->count, cells->count == 1 ? "" : "s", puzzle->full_name ? "the " : "",
                    puzzle->full_name ? "graph" : puzzle->name, puzzle->cell_count);
    fifteen_status status = create_board(shaper, draft, sides_of(draft->shape.grid), board);
    for (size_t i = 0; status == FIFTEEN_OK && i < cells->count; i++)
        (*board)->tiles[i] = cells->at[i].value;
    return status;
}

fifteen_status shape_board(struct shaper *shaper, const struct draft *draft, fifteen_board **board)
{
    *board = NULL;
    shaper->line = draft->line;
    if (draft->rows == 0)
        return FAIL(draft->context, FIFTEEN_BAD_INPUT, "%s says %s, but no rows follow",
                    draft->shape.by, draft->shape.puzzle->name);
    fifteen_status status = stated_shape_is_list(draft->shape) ? shape_list(shaper, draft, board)
                            : draft->rows == 1                 ? shape_flat(shaper, draft, board)
                                                               : shape_rows(shaper, draft, board);
    if (status != FIFTEEN_OK) {
        fifteen_board_free(*board);
        *board = NULL;
    }
    return status;
}
