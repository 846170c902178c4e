#include "text/tiles.h"

#include "base/context.h"
#include "base/memory.h"

#include <stdio.h>

fifteen_status tiles_check_spelling(const struct draft *draft, uint64_t *line)
{
    const struct cell *blank = NULL;
    for (size_t i = 0; i < draft->cells.count; i++) {
        const struct cell *cell = &draft->cells.at[i];
        if (cell->kind == CELL_WORD) {
            *line = cell->line;
            return FAIL(draft->context, FIFTEEN_BAD_INPUT, "\"%s\" in column %u is not a tile",
                        cell->text, cell->column);
        }
        /* The first cell may be a list's bullet. */
        if (!cell_is_blank(cell) || (i == 0 && cell->length == 1 && draft->cells.count > 4 &&
                                     (cell->text[0] == '-' || cell->text[0] == '*')))
            continue;
        if (blank && blank->kind != cell->kind) {
            const struct cell *mark = cell->kind == CELL_MARK ? cell : blank;
            *line = mark->line;
            return FAIL(draft->context, FIFTEEN_BAD_INPUT,
                        "\"%s\" in column %u is not a tile, and 0 is already the blank", mark->text,
                        mark->column);
        }
        blank = cell;
    }
    return FIFTEEN_OK;
}

void tiles_supply_blank(fifteen_board *board)
{
    uint32_t cells = board->puzzle->cell_count;
    if (board->puzzle->kind == PUZZLE_GRAPH)
        return;
    uint32_t highest = board_find(board, BLANK) == cells ? board_find(board, cells) : cells;
    if (highest < cells)
        board->tiles[highest] = BLANK;
}

/* The first tile that is out of range or repeated, and the lowest that is missing; 0 if none is. */
struct flaw {
    uint32_t wrong;
    uint32_t missing;
    uint32_t tiles; /* How many there should be. */
};

static fifteen_status find_flaw(const fifteen_board *board, struct flaw *flaw)
{
    uint32_t cells = board->puzzle->cell_count;
    *flaw = (struct flaw){.tiles = cells - board_count_blanks(board)};
    bool *seen = memory_allocate(board_context(board), flaw->tiles + 2, sizeof *seen);
    if (!seen)
        return FAIL_NO_MEMORY(board_context(board));
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t tile = board->tiles[cell];
        if (tile <= flaw->tiles && !seen[tile])
            seen[tile] = true;
        else if (!flaw->wrong)
            flaw->wrong = tile;
    }
    while (flaw->wrong && seen[++flaw->missing])
        continue;
    memory_free(board_context(board), seen);
    return FIFTEEN_OK;
}

/* The last cell that holds a tile. */
static const struct cell *find_cell(const struct draft *draft, uint32_t tile)
{
    const struct cell *cell = &draft->cells.at[draft->cells.count - 1];
    while (cell > draft->cells.at && cell->value != tile)
        cell--;
    return cell;
}

static fifteen_status fail_flaw(const fifteen_board *board, const struct cell *cell,
                                struct flaw flaw)
{
    fifteen_context *context = board_context(board);
    uint32_t cells = board->puzzle->cell_count;
    if (flaw.wrong > flaw.tiles) {
        char blanks[32] = "";
        if (cells - flaw.tiles > 1)
            snprintf(blanks, sizeof blanks, " with %u blanks", cells - flaw.tiles);
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "%s is too high for a %s board%s, and %u is missing", cell->text,
                    board->puzzle->name, blanks, flaw.missing);
    }
    uint32_t times = 0;
    for (uint32_t i = 0; i < cells; i++)
        times += board->tiles[i] == flaw.wrong;
    if (times == 2)
        return FAIL(context, FIFTEEN_BAD_INPUT, "%u appears twice, and %u is missing", flaw.wrong,
                    flaw.missing);
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "%u appears %u times, and %u is missing; for colours, give the goal as a board",
                flaw.wrong, times, flaw.missing);
}

fifteen_status tiles_check(const fifteen_board *board, const struct draft *draft, bool colours,
                           uint64_t *line)
{
    fifteen_context *context = board_context(board);
    struct flaw flaw;
    fifteen_status status = find_flaw(board, &flaw);
    if (status != FIFTEEN_OK)
        return status;
    if (flaw.tiles == board->puzzle->cell_count && board->puzzle->kind != PUZZLE_GRAPH)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the %s board has no blank; write 0 where the blank is", board->puzzle->name);
    if (colours && board_highest_tile(board) > MAX_TILE)
        return FAIL(context, FIFTEEN_UNSUPPORTED, "tile %s is past the limit of 1,000,000",
                    find_cell(draft, MAX_TILE + 1)->text);
    if (colours || !flaw.wrong)
        return FIFTEEN_OK;
    const struct cell *cell = find_cell(draft, flaw.wrong);
    *line = cell->line;
    return fail_flaw(board, cell, flaw);
}

fifteen_status tiles_are_colours(const fifteen_board *board, bool *colours)
{
    struct flaw flaw;
    fifteen_status status = find_flaw(board, &flaw);
    *colours = flaw.wrong != 0;
    return status;
}
