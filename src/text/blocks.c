#include "text/blocks.h"

#include "base/context.h"
#include "model/named.h"
#include "model/varikon.h"

bool blocks_are_among(const struct cells *cells)
{
    /* A stray word on a large board is better reported as that. */
    if (cells->count > 4 * VARIKON_CORNERS)
        return false;
    for (size_t i = 0; i < cells->count; i++)
        if (cell_is_block(&cells->at[i]))
            return true;
    return false;
}

static fifteen_status check_cells(const struct draft *draft)
{
    const struct cells *cells = &draft->cells;
    const fifteen_puzzle *stated = draft->shape.puzzle;
    if (stated &&
        (stated->kind != PUZZLE_BOX || !sides_equal(&stated->sides, &(struct sides){3, {2, 2, 2}})))
        return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                    "%s says %s, but only the 2x2x2 Varikon box can be given by its colours",
                    draft->shape.by, stated->name);
    for (const struct cell *cell = cells->at; cell < cells->at + cells->count; cell++)
        if (!cell_is_block(cell) && !cell_is_blank(cell))
            return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                        "\"%s\" in column %u is not a block: write R or B for each of its right, "
                        "top and front faces",
                        cell->text, cell->column);
    if (cells->count != VARIKON_CORNERS || draft->blanks != 1)
        return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                    "a Varikon box has 7 blocks and 1 gap, written 0, but this has %zu and %zu",
                    cells->count - draft->blanks, draft->blanks);
    return FIFTEEN_OK;
}

/* Stores the corner that is no block's home. */
static fifteen_status find_spare_corner(const struct draft *draft, uint32_t *spare)
{
    size_t place_of[VARIKON_CORNERS + 1] = {0};
    for (size_t place = 1; place <= VARIKON_CORNERS; place++) {
        const struct cell *cell = &draft->cells.at[place - 1];
        if (place_of[cell->value])
            return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                        "no real box has two blocks alike, but cells %zu and %zu are both %s; a "
                        "hidden face has the other colour than the face opposite it",
                        place_of[cell->value], place, cell->text);
        place_of[cell->value] = place;
    }
    for (*spare = 0; place_of[*spare + 1];)
        ++*spare;
    return FIFTEEN_OK;
}

fifteen_status blocks_read(const struct draft *draft, fifteen_board **board)
{
    fifteen_puzzle *puzzle = NULL;
    uint32_t spare = 0;
    fifteen_status status = check_cells(draft);
    if (status == FIFTEEN_OK)
        status = find_spare_corner(draft, &spare);
    if (status == FIFTEEN_OK)
        status = named_varikon(draft->context, &puzzle);
    if (status == FIFTEEN_OK) {
        puzzle->has_colours = true;
        puzzle->spare_corner = spare;
        status = board_create_empty(puzzle, board);
    }
    for (uint32_t cell = 0; status == FIFTEEN_OK && cell < VARIKON_CORNERS; cell++) {
        uint32_t value = draft->cells.at[cell].value;
        (*board)->tiles[cell] = value == BLANK ? BLANK : varikon_tile(puzzle, value - 1);
    }
    fifteen_puzzle_free(puzzle);
    return status;
}
