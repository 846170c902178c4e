#include "text/size_line.h"

#include "text/puzzle_name.h"

#include <stdio.h>
#include <string.h>

/* Whether a line of so few cells may yet be a row of the draft. */
static bool could_be_row(const struct draft *draft, bool colours, size_t count)
{
    if (draft->shape.grid.width == 1 || stated_shape_is_list(draft->shape) ||
        (count > 1 && colours))
        return true;
    if (!draft_has_begun(draft) || draft_is_whole_with_blank(draft))
        return false;
    bool is_flat = square_side(draft->width) > 2 || draft->width == grid_cells(draft->shape.grid);
    bool awaits_row = draft->rows > 1 || (draft->rows == 1 && !is_flat);
    return count > 1 || draft->width == 2 ||
           (awaits_row && !draft->after_gap && !draft_is_tall_enough(draft));
}

bool size_line_read(const struct draft *draft, bool colours, const struct line *line,
                    char name[SIZE_NAME_SIZE])
{
    size_t count = line->cells.count;
    if (count == 0 || count > 3 || line->label[0] || line_puzzle(line) || line->nested)
        return false;
    const struct cell *first = &line->cells.at[0];
    const struct cell *last = &line->cells.at[count - 1];
    if (count == 1 && (puzzle_name_is_known(first->text) || puzzle_name_meant(first->text)))
        return snprintf(name, SIZE_NAME_SIZE, "%s", first->text) > 0;

    if (could_be_row(draft, colours, count) || cells_row_length(&line->cells, 0) < count ||
        first->text[strspn(first->text, "0123456789")] != '\0' ||
        strcmp(first->text, last->text) != 0 || (count == 3 && strcmp(first[1].text, "x") != 0))
        return false;
    return snprintf(name, SIZE_NAME_SIZE, "%sx%s", first->text, first->text) > 0;
}
