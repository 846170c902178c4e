#include "text/draft.h"

#include "base/memory.h"
#include "model/board.h"

#include <string.h>

/* Most boards are small, and so is the table of tiles seen until one is not. */
static bool make_room_to_see(struct draft *draft, uint32_t tile)
{
    size_t old_size = draft->seen_size;
    uint8_t *seen = memory_reserve(draft->context, draft->seen, &draft->seen_size, tile + 1, 1);
    if (seen) {
        memset(seen + old_size, 0, draft->seen_size - old_size);
        draft->seen = seen;
    }
    return seen != NULL;
}

static void forget_tiles(struct draft *draft)
{
    for (size_t i = 0; i < draft->cells.count; i++)
        if (draft->cells.at[i].value < draft->seen_size)
            draft->seen[draft->cells.at[i].value] = false;
}

void draft_start(struct draft *draft, struct stated_shape shape)
{
    forget_tiles(draft);
    *draft = (struct draft){
        .context = draft->context,
        .cells = {draft->cells.at, 0, draft->cells.capacity},
        .shape = shape,
        .seen = draft->seen,
        .seen_size = draft->seen_size,
    };
}

void draft_free(struct draft *draft)
{
    memory_free(draft->context, draft->cells.at);
    memory_free(draft->context, draft->seen);
}

fifteen_status draft_state_puzzle(struct draft *draft, const fifteen_puzzle *puzzle)
{
    struct stated_shape given = draft->shape;
    bool is_size = puzzle->kind != PUZZLE_GRAPH;
    /* "4x4" is true of the coiled puzzle too, as far as it goes. */
    if (is_size && stated_shape_is_counted(given) &&
        sides_equal(&given.puzzle->sides, &puzzle->sides))
        return FIFTEEN_OK;
    draft->shape = stated_shape_of(puzzle, puzzle_is_grid(puzzle) ? "the size" : "its name");
    if (!given.puzzle || puzzle_equal(given.puzzle, puzzle) || (given.yields && !is_size))
        return FIFTEEN_OK;
    return stated_shape_fail(given, puzzle, draft->shape.by);
}

fifteen_status stated_shape_fail(struct stated_shape shape, const fifteen_puzzle *other,
                                 const char *by)
{
    bool alike = strcmp(shape.puzzle->name, other->name) == 0;
    return FAIL(other->context, FIFTEEN_BAD_INPUT, "%s says %s, but %s says %s", shape.by,
                shape.puzzle->name, by, alike ? "one with other edges" : other->name);
}

static void count_cells(struct draft *draft, const struct cells *cells, struct tally tally)
{
    size_t row_length = 0;
    draft->rows += tally.rows;
    draft->blanks += tally.blanks;
    draft->highest = tally.highest > draft->highest ? tally.highest : draft->highest;
    for (const struct cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        row_length = cell->starts_row ? 1 : row_length + 1;
        draft->width = row_length > draft->width ? row_length : draft->width;
        draft->distinct += cell->value != BLANK && !draft->seen[cell->value];
        draft->seen[cell->value] = true;
    }
}

bool draft_append(struct draft *draft, struct line *line)
{
    struct cells *cells = &draft->cells;
    struct tally tally = cells_tally(line->cells.at, line->cells.count);
    if (!make_room_to_see(draft, tally.highest) ||
        (cells->count > 0 &&
         !cells_reserve(draft->context, cells, cells->count + line->cells.count)))
        return false;
    count_cells(draft, &line->cells, tally);
    line->cells.at[0].layers = draft->closed;
    line->cells.at[0].after_gap = draft->after_gap;
    draft->closed = 0;
    if (cells->count == 0) {
        struct cells spare = *cells;
        *cells = line->cells;
        line->cells = spare;
        draft->line = draft->has_size ? draft->line : line->number;
    } else {
        memcpy(cells->at + cells->count, line->cells.at, line->cells.count * sizeof *cells->at);
        cells->count += line->cells.count;
    }
    draft->packed = line->packed;
    draft->trailing_slash = line->trailing_slash;
    draft->spaced |= draft->after_gap;
    draft->after_gap = false;
    return true;
}

void draft_drop_top_row(struct draft *draft)
{
    struct cells *cells = &draft->cells;
    size_t length = cells_row_length(cells, 0);
    forget_tiles(draft);
    cells_keep(cells, length, cells->count - length);
    draft->rows = draft->width = draft->blanks = draft->distinct = draft->highest = 0;
    count_cells(draft, cells, cells_tally(cells->at, cells->count));
}

size_t draft_count_repeats(const struct draft *draft, const struct line *line)
{
    size_t repeats = 0;
    bool blank_repeats = false;
    for (size_t i = 0; i < line->cells.count; i++) {
        const struct cell *cell = &line->cells.at[i];
        repeats += cell->value != BLANK && draft_has_seen(draft, cell->value);
        blank_repeats |= cell_is_blank(cell) && draft_has_blank(draft);
    }
    return repeats + blank_repeats;
}
