#include "text/column.h"

static bool is_lone_number(const struct line *line)
{
    return line && line->cells.count == 1 && line->cells.at[0].kind == CELL_NUMBER &&
           !cell_is_block(line->cells.at) && !line->label[0] && !line_puzzle(line) && !line->nested;
}

bool column_begins(struct lookahead *lines, const struct draft *draft, const struct line *line)
{
    if (draft->rows > 0 || draft->shape.grid.width == 1 || stated_shape_is_list(draft->shape) ||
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

bool column_goes_on(const struct draft *draft, const struct line *line)
{
    size_t count = draft->cells.count;
    bool has_shape =
        draft->shape.puzzle ? count == draft->shape.puzzle->cell_count : square_side(count) > 0;
    bool is_board = has_shape && draft->blanks > 0 && draft_is_whole(draft);
    return is_lone_number(line) && !(is_board && draft_count_repeats(draft, line) > 0);
}

bool column_append(struct draft *draft, struct line *line)
{
    if (!draft_append(draft, line))
        return false;
    draft->is_column = true;
    draft->rows = 1;
    draft->width = draft->cells.count;
    draft->cells.at[draft->cells.count - 1].starts_row = draft->cells.count == 1;
    return true;
}
