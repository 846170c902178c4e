#include "text/layers.h"

#include "base/context.h"

enum { MAX_LEVELS = MAX_AXES - 2 };

/* For each level of layers, from the innermost, how many rows its first one has. */
struct levels {
    size_t count;
    size_t rows[MAX_LEVELS];
};

static bool measure_levels(const struct cells *cells, struct levels *levels)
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

/* The first row, from 0, before which the wrong layers end; or 0. The end counts as a row. */
static size_t find_uneven_row(const struct cells *cells, const struct levels *levels)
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
static size_t rows_between_gaps(const struct cells *cells)
{
    size_t height = 0;
    size_t row = 1;
    for (size_t at = cells_row_length(cells, 0); at < cells->count; row++) {
        const struct cell *first = &cells->at[at];
        if (height == 0 && first->after_gap)
            height = row;
        if (first->layers > 0 || (height > 0 && first->after_gap != (row % height == 0)))
            return 0;
        at += cells_row_length(cells, at);
    }
    return height > 0 && row % height == 0 ? height : 0;
}

void layers_mark_gaps(struct draft *draft)
{
    struct cells *cells = &draft->cells;
    if (!draft->spaced || draft->shape.puzzle || draft->rows == draft->width ||
        rows_between_gaps(cells) < 2)
        return;
    for (size_t i = 1; i < cells->count; i++)
        cells->at[i].layers = cells->at[i].after_gap;
}

fifteen_status layers_find_sides(const struct draft *draft, struct sides *sides)
{
    struct levels levels = {0};
    if (!measure_levels(&draft->cells, &levels))
        return FAIL(draft->context, FIFTEEN_UNSUPPORTED,
                    "the board is past the limit of %d dimensions", MAX_AXES);
    size_t uneven = levels.count > 0 ? find_uneven_row(&draft->cells, &levels) : 0;
    if (uneven > 0)
        return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                    "the layers differ in size: look after row %zu, as the first layer has %zu",
                    uneven, levels.rows[0]);
    size_t inner = 1;
    sides->axes = 1;
    for (size_t level = 0; level <= levels.count; level++) {
        size_t outer = level < levels.count ? levels.rows[level] : draft->rows;
        sides->along[sides->axes++] = (uint32_t)(outer / inner);
        inner = outer;
    }
    return FIFTEEN_OK;
}
