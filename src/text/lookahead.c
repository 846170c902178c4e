#include "text/lookahead.h"

#include "base/memory.h"
#include "text/layout.h"

#include <string.h>

const struct line *lookahead_peek(struct lookahead *lines)
{
    if (!lines->has_next)
        line_read(&lines->scanner, &lines->next);
    lines->has_next = true;
    return lines->next.kind == LINE_CELLS ? &lines->next : NULL;
}

static bool hash_is_blank(struct lookahead *lines, const struct draft *draft)
{
    const struct line *line = &lines->current;
    size_t count = line->cells.count;
    struct tally tally = cells_tally(line->cells.at, count);
    if (tally.blanks > 1 || tally.words > 0)
        return false;
    size_t stated_cells = grid_cells(draft->shape.grid);
    bool is_flat = stated_cells ? count == stated_cells : square_side(count) > 2;
    if (tally.rows > 1 || is_flat)
        if (tally.highest == count - 1)
            return true;
    if (tally.rows > 1 || draft->blanks > 0)
        return false;
    if (stated_cells > 0 || draft->rows > 0)
        return count == (stated_cells ? draft->shape.grid.width : draft->width);
    const struct line *next = lookahead_peek(lines);
    if (!next)
        return square_side(count) && tally.highest == count - 1;
    return count == next->cells.count - next->doubtful &&
           cells_tally(next->cells.at, count).blanks == 0;
}

/* One number alone: "724506831" is a board, "724" over "506" a row, and otherwise it is a size. */
static bool lone_cell_is_packed(struct lookahead *lines, const struct draft *draft, size_t length)
{
    const struct line *line = &lines->current;
    struct grid stated = draft->shape.grid;
    if (square_side(length) > 2 || length == grid_cells(stated))
        return true;
    if (draft->rows > 0 ? draft->packed && length == draft->width : length == stated.width)
        return true;
    if (length >= 4 && layout_packed_whole(line))
        return true;
    if (!layout_packed_distinct(line))
        return false;
    const struct line *next = lookahead_peek(lines);
    if (!next || next->cells.count != 1 || layout_packed_length(next) != length)
        return false;
    /* "12" over "15" begins a list with one number to a line. */
    return length > 2 || !strpbrk(line->cells.at[0].text, next->cells.at[0].text);
}

static bool is_packed(struct lookahead *lines, const struct draft *draft)
{
    const struct line *line = &lines->current;
    size_t count = line->cells.count;
    size_t length = layout_packed_length(line);
    if (length == 0 || draft->shape.grid.width == 1 || draft->is_column)
        return false;
    if (stated_shape_is_list(draft->shape))
        return count == 1 && length == draft->shape.grid.width && length > 2;
    if (count == 1)
        return lone_cell_is_packed(lines, draft, length);
    if (cells_tally(line->cells.at, count).rows == count)
        return true;
    /* "724 506 831" is a board, unless it is the first row of a very tall one. */
    if (draft->rows > 0 || count != length || length < 3 || !layout_packed_whole(line))
        return false;
    const struct line *next = lookahead_peek(lines);
    return !next || next->cells.count != count ||
           (layout_packed_length(next) && layout_packed_whole(next));
}

static void settle(struct lookahead *lines, const struct draft *draft)
{
    struct line *line = &lines->current;
    if (line->doubtful > 0 && !hash_is_blank(lines, draft)) {
        line->cells.count -= line->doubtful;
        line->trailing_slash = false;
    }
    line->doubtful = 0;
    layout_arrange(line);
    line->packed = is_packed(lines, draft);
    if (line->packed && !layout_unpack(lines->scanner.context, line))
        line->kind = LINE_NO_MEMORY;
}

struct line *lookahead_line(struct lookahead *lines, const struct draft *draft)
{
    if (lines->has_current)
        return &lines->current;
    if (lines->has_next) {
        struct line spare = lines->current;
        lines->current = lines->next;
        lines->next = spare;
    } else {
        line_read(&lines->scanner, &lines->current);
    }
    lines->has_current = true;
    lines->has_next = false;
    if (lines->current.kind == LINE_CELLS)
        settle(lines, draft);
    return &lines->current;
}

void lookahead_free(struct lookahead *lines)
{
    memory_free(lines->scanner.context, lines->current.cells.at);
    memory_free(lines->scanner.context, lines->next.cells.at);
    memory_free(lines->scanner.context, lines->current.puzzle.bytes);
    memory_free(lines->scanner.context, lines->next.puzzle.bytes);
}
