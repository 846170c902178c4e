#include "text/headings.h"

#include "base/context.h"
#include "model/board.h"

#include <stdlib.h>
#include <string.h>

/* A heading's place in its series: the number at its end, or else its one letter. */
static unsigned long place_of(const struct cell *cell)
{
    const char *digits = cell->text + strcspn(cell->text, "0123456789");
    return *digits || cell->length > 1 ? strtoul(digits, NULL, 10) : (unsigned char)cell->text[0];
}

bool headings_count_up(const struct cell *first, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (first[i].kind != first->kind || place_of(&first[i]) != place_of(first) + i)
            return false;
    return count > 1;
}

static size_t top_length(const struct draft *draft)
{
    return cells_row_length(&draft->cells, 0);
}

/* Whether the first row numbers the columns, beginning with `start`. */
static bool top_counts_from(const struct draft *draft, uint32_t start)
{
    const struct cell *top = draft->cells.at;
    return draft->rows > 0 && top->kind == CELL_NUMBER && top->value == start &&
           headings_count_up(top, top_length(draft));
}

void headings_drop_row_number(struct draft *draft, struct line *line, size_t titles)
{
    struct cells *cells = &line->cells;
    uint32_t number = cells->at[0].value;
    if (cells->count < 3 || cells->at[0].kind != CELL_NUMBER ||
        cells_row_length(cells, 0) < cells->count)
        return;
    size_t columns = cells->count - 1;
    if (draft->next_row_number > 0) {
        if (number != draft->next_row_number || columns > draft->width + 1)
            return;
    } else if (draft->rows == 1 && draft->width == columns && number <= 1 &&
               top_counts_from(draft, number)) {
        draft_drop_top_row(draft);
    } else if (draft->rows > 0 || titles != columns || number > 1) {
        return;
    }
    draft->next_row_number = number + 1;
    cells_keep(cells, 1, columns);
}

/* How many cells a board has, if the first row is its two sides; or 0. */
static uint64_t cells_by_size(const struct draft *draft)
{
    const struct cell *top = draft->cells.at;
    if (draft->has_size || draft->rows == 0 || top_length(draft) != 2)
        return 0;
    return top[0].value > 1 && top[1].value > 1 ? (uint64_t)top[0].value * top[1].value : 0;
}

static bool is_side(const struct draft *draft, size_t length)
{
    return length == draft->cells.at[0].value || length == draft->cells.at[1].value;
}

/* Whether it repeats no tile but those of the first row. */
static bool repeats_only_top(const struct draft *draft, const struct line *line, bool is_size)
{
    for (size_t i = 0; i < line->cells.count; i++) {
        uint32_t tile = line->cells.at[i].value;
        bool is_in_top = is_size ? is_side(draft, tile) : tile < line->cells.count;
        if (tile != BLANK && !is_in_top && draft_has_seen(draft, tile))
            return false;
    }
    return true;
}

bool headings_explain_repeats(const struct draft *draft, const struct line *line)
{
    size_t count = line->cells.count;
    if (draft->rows > 1 && draft->blanks > 0 && draft_is_whole(draft))
        return false;
    uint64_t cells = cells_by_size(draft);
    if (cells > 0 && draft->cells.count - 2 + count <= cells &&
        (count == cells || is_side(draft, count)))
        return repeats_only_top(draft, line, true);
    /* A line of the same few tiles is the next of a run of flat lists. */
    struct tally tally = cells_tally(line->cells.at, count);
    return count == draft->width && tally.rows == 1 && !draft->after_gap &&
           (draft->rows > 1 || tally.highest >= count) && top_counts_from(draft, 0) &&
           repeats_only_top(draft, line, false);
}

/* Whether the rows under the first, whose cells and blanks are given, hold each tile once. */
static bool rest_is_whole(const struct draft *draft, size_t top_cells, size_t top_blanks)
{
    size_t cells = draft->cells.count - top_cells;
    size_t blanks = draft->blanks - top_blanks;
    return draft->distinct == draft->highest && cells - blanks == draft->distinct &&
           (blanks > 0 || cells < (draft->rows - 1) * draft->width);
}

bool headings_give_size(const struct draft *draft)
{
    uint64_t cells = cells_by_size(draft);
    return cells > 0 && cells == (draft->rows - 1) * draft->width && rest_is_whole(draft, 2, 0) &&
           (draft->rows == 2 || is_side(draft, draft->width));
}

fifteen_status headings_drop(struct draft *draft)
{
    const struct cell *top = draft->cells.at;
    bool is_size = headings_give_size(draft);
    if (is_size && draft->rows == 2 && !draft->shape.puzzle)
        return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                    "the size \"%u %u\" does not say which is the width; write %ux%u or %ux%u, "
                    "width first",
                    top[0].value, top[1].value, top[0].value, top[1].value, top[1].value,
                    top[0].value);
    if (is_size || (draft->rows > 2 && top_length(draft) == draft->width &&
                    top_counts_from(draft, 0) && rest_is_whole(draft, draft->width, 1)))
        draft_drop_top_row(draft);
    return FIFTEEN_OK;
}
