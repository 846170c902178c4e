#include "text/cells.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

bool cells_reserve(const fifteen_context *context, struct cells *cells, size_t count)
{
    struct cell *at = memory_reserve(context, cells->at, &cells->capacity, count, sizeof *at);
    cells->at = at ? at : cells->at;
    return at != NULL;
}

void cells_keep(struct cells *cells, size_t first, size_t count)
{
    cells->count = count;
    if (count == 0)
        return;
    memmove(cells->at, cells->at + first, count * sizeof *cells->at);
    cells->at[0].starts_row = true;
}

void cells_settle_dashes(struct cells *cells)
{
    enum { SURE_LIST = 4 };
    struct cell *last = &cells->at[cells->count - 1];
    size_t parts = 1;
    while (parts < cells->count && parts < SURE_LIST && (last - parts)->before_dash)
        parts++;
    struct cell *first = last - (parts - 1);
    bool is_row = parts == 3 && first[0].length + first[1].length + first[2].length == 3;
    if (parts == SURE_LIST || is_row)
        return;
    for (size_t i = 1; i < parts; i++)
        cell_join(first, first + i);
    cells->count -= parts - 1;
}

size_t cells_row_length(const struct cells *cells, size_t first)
{
    size_t end = first + 1;
    while (end < cells->count && !cells->at[end].starts_row)
        end++;
    return first < cells->count ? end - first : 0;
}

static bool is_prose(const struct cell *cell)
{
    size_t letters = 0;
    for (const unsigned char *c = (const unsigned char *)cell->text; *c; c++)
        letters += *c >= 'A';
    return cell->kind == CELL_WORD && letters >= 3;
}

struct tally cells_tally(const struct cell *first, size_t count)
{
    struct tally tally = {0};
    for (size_t i = 0; i < count; i++) {
        const struct cell *cell = &first[i];
        tally.numbers += cell->kind == CELL_NUMBER;
        tally.words += cell->kind == CELL_WORD;
        tally.blanks += cell_is_blank(cell);
        tally.rows += i == 0 || cell->starts_row;
        tally.highest = cell->value > tally.highest ? cell->value : tally.highest;
        tally.prose = tally.prose || (cell->kind == CELL_WORD && is_prose(cell));
    }
    return tally;
}

/* Whether each has a column of a table to itself. */
static bool are_in_columns(const struct cell *first, size_t count)
{
    static const uint8_t none[SEPARATORS];
    for (size_t i = 1; i < count; i++)
        if (memcmp(first[i].before, none, sizeof none) == 0)
            return false;
    return true;
}

bool cells_are_text(const struct cell *first, size_t count)
{
    enum { NUMBERS_IN_A_DATE = 3 };
    struct tally tally = cells_tally(first, count);
    if (tally.words == 0 || tally.numbers == 0)
        return tally.words > 0;
    if (!tally.prose) /* "No. 1" */
        return first->kind == CELL_WORD && first->length > 1 && tally.numbers <= tally.words;
    return tally.numbers <= tally.words ||
           (is_prose(first) && tally.numbers <= NUMBERS_IN_A_DATE && !are_in_columns(first, count));
}

uint32_t square_side(size_t cells)
{
    size_t side = (size_t)lround(sqrt((double)cells));
    return side >= 2 && side * side == cells ? (uint32_t)side : 0;
}
