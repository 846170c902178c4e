/* Decides what a board's cells mean, and reports wrong, repeated and missing tiles. Also reads a
 * Varikon box from its colours. */
#include "text/board/raw_board.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "model/walls.h"
#include "text/scan.h"

#include <stdio.h>

/* Reads the letters A to F as the tiles 10 to 15, but only on a board of 11 to 16 cells in which
 * every cell is written as one character. */
static void read_hexadecimal(struct cell_list *cells)
{
    if (cells->count <= 10 || cells->count > 16)
        return;
    for (size_t i = 0; i < cells->count; i++)
        if (cells->at[i].length != 1)
            return;
    for (struct text_cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        if (cell->kind == CELL_WORD && hexadecimal_value(cell->text[0]) > 0) {
            cell->kind = CELL_NUMBER;
            cell->value = (uint32_t)hexadecimal_value(cell->text[0]);
        }
    }
}

/* Two more ways to write a blank are sure only if every tile is there: one letter, and -1 among
 * tiles that count from 0. */
static void read_other_blanks(struct raw_board *raw)
{
    struct cell_list *cells = &raw->cells;
    struct text_cell *odd = NULL;
    size_t numbers = 0;
    for (struct text_cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        bool is_plain = cell->kind == CELL_NUMBER || cell->kind == CELL_WALL;
        odd = is_plain ? odd : cell;
        numbers += is_plain;
    }
    if (!odd || numbers + 1 != cells->count)
        return;
    if (raw->blanks == 0 && odd->length == 1 && (odd->text[0] | ' ') >= 'a' &&
        (odd->text[0] | ' ') <= 'z') {
        odd->kind = CELL_SIGN;
        raw->blanks = cells_add_up(cells, 0);
        odd->kind = raw->blanks ? CELL_SIGN : CELL_WORD;
        raw->inferences |= INFERRED_LETTER;
    } else if (raw->blanks == 2 && strcmp(odd->text, "-1") == 0 && cells_add_up(cells, 0)) {
        for (size_t i = 0; i < cells->count; i++)
            cells->at[i].value += cells->at[i].kind == CELL_NUMBER;
        raw->inferences |= INFERRED_FROM_ZERO;
    }
}

static bool is_wildcard(const struct text_cell *cell)
{
    return cell->kind == CELL_SIGN && cell->length == 1 && strchr("*?", cell->text[0]);
}

/* "*" and "?" are wildcards in a goal, and on a board that shows another blank. They stay in the
 * count of blanks, so that no other is inferred from the layout. */
static void read_wildcards(struct raw_board *raw)
{
    struct cell_list *cells = &raw->cells;
    size_t wildcards = 0;
    for (size_t i = 0; i < cells->count; i++)
        wildcards += is_wildcard(&cells->at[i]);
    if (!raw->is_goal && wildcards == raw->blanks) {
        raw->inferences |= wildcards > 1 ? INFERRED_WILDCARD_BLANKS : 0;
        return;
    }
    for (struct text_cell *cell = cells->at; cell < cells->at + cells->count; cell++) {
        if (is_wildcard(cell)) {
            cell->kind = CELL_NUMBER;
            cell->value = ANY_TILE;
        }
    }
}

/* Succeeds if each cell is a number or a blank, and the blanks are all written the same way. */
static fifteen_status check_spelling(struct raw_board *raw)
{
    const struct text_cell *blank = NULL;
    for (size_t i = 0; i < raw->cells.count; i++) {
        const struct text_cell *cell = &raw->cells.at[i];
        if (cell->kind == CELL_WORD || cell->kind == CELL_BLOCK) {
            raw->line = cell->line;
            return REFUSE(raw, "\"%s\" in column %u is not a tile", cell->text, cell->column);
        }
        if (raw->cells.has_letters && cell->value > 0 && character_is_digit(cell->text[0])) {
            raw->line = cell->line;
            return REFUSE(raw, "the goal has letters for tiles, but column %u has the number %s",
                          cell->column, cell->text);
        }
        if (!cell_is_blank(cell))
            continue;
        if (blank &&
            (blank->kind != cell->kind ||
             (cell->kind == CELL_SIGN && ascii_strcasecmp(blank->text, cell->text) != 0))) {
            const struct text_cell *sign = cell->kind == CELL_SIGN ? cell : blank;
            raw->line = sign->line;
            return REFUSE(raw,
                          "\"%s\" in column %u is not a tile, and %s is already the blank; write "
                          "every blank the same way",
                          sign->text, sign->column, (sign == cell ? blank : cell)->text);
        }
        blank = cell;
    }
    return FIFTEEN_OK;
}

/* On a grid or box that has no blank, the highest possible number is one, such as 16 on 4x4. */
static void supply_blank(struct raw_board *raw, fifteen_board *board)
{
    uint32_t cells = board->puzzle->cell_count;
    if (!puzzle_has_lines(board->puzzle) || board_find(board, BLANK) < cells ||
        board_has_wildcard(board) || raw->cells.has_letters)
        return;
    uint32_t highest = board_find(board, cells);
    if (highest < cells) {
        board->tiles[highest] = BLANK;
        raw->inferences |= INFERRED_HIGHEST;
    }
}

/* Puts the board on the grid that has its walls, which must be those of any puzzle with walls that
 * was stated. */
static fifteen_status take_walls(const struct raw_board *raw, fifteen_board *board)
{
    const fifteen_puzzle *stated = raw->shape.puzzle;
    fifteen_status status = board_take_walls(board);
    if (status != FIFTEEN_OK || !stated || stated->wall_count == 0)
        return status;
    return walls_match(board->puzzle, raw->is_goal ? "the goal" : "the board", stated,
                       raw->shape.by);
}

/* The first tile that is out of range or repeated, and the lowest that is missing; 0 if none is. */
struct flaw {
    uint32_t wrong;
    uint32_t missing;
    uint32_t tiles; /* How many there should be. With walls, the highest that there may be. */
};

static fifteen_status find_flaw(const fifteen_board *board, struct flaw *flaw)
{
    uint32_t cells = board->puzzle->cell_count;
    *flaw = (struct flaw){
        .tiles = board->puzzle->wall_count > 0 ? cells : cells - board_count_blanks(board)};
    bool *seen = memory_allocate(board_context(board), flaw->tiles + 2, sizeof *seen);
    if (!seen)
        return FAIL_NO_MEMORY(board_context(board));
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t tile = board->tiles[cell];
        if (tile == FIFTEEN_WALL || tile == ANY_TILE)
            continue;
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
static const struct text_cell *find_cell(const struct raw_board *raw, uint32_t tile)
{
    const struct text_cell *cell = &raw->cells.at[raw->cells.count - 1];
    while (cell > raw->cells.at && cell->value != tile)
        cell--;
    return cell;
}

static fifteen_status fail_flaw(struct raw_board *raw, const fifteen_board *board, struct flaw flaw)
{
    fifteen_context *context = raw->context;
    const struct text_cell *cell = find_cell(raw, flaw.wrong);
    uint32_t cells = board->puzzle->cell_count;
    raw->line = cell->line;
    if (board->puzzle->wall_count > 0)
        return flaw.wrong > flaw.tiles
                   ? FAIL(context, FIFTEEN_BAD_INPUT, "%s is too high for a board of %u cells",
                          cell->text, cells)
                   : FAIL(
                         context, FIFTEEN_BAD_INPUT,
                         "%u appears more than once; for identical tiles, give the goal as a board",
                         flaw.wrong);
    if (board_has_wildcard(board))
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    flaw.wrong > flaw.tiles ? "%s is too high for a %s board"
                                            : "%s appears more than once on the %s board",
                    cell->text, board->puzzle->name);
    if (raw->blanks == 2 && cells > 6 && 2 * board_highest_tile(board) == flaw.tiles)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "every tile appears twice; if these are two boards side by side, put one below "
                    "the other");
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
    return FAIL(
        context, FIFTEEN_BAD_INPUT,
        "%u appears %u times, and %u is missing; for identical tiles, give the goal as a board",
        flaw.wrong, times, flaw.missing);
}

/* Checks that each tile from 1 up comes once, if it must, and that a grid or box has a blank. */
static fifteen_status check_tiles(struct raw_board *raw, const fifteen_board *board)
{
    bool identical_tiles = raw->rule != TILES_DISTINCT || raw->has_any_tiles;
    fifteen_context *context = board_context(board);
    struct flaw flaw;
    fifteen_status status = find_flaw(board, &flaw);
    if (status != FIFTEEN_OK)
        return status;
    if (board_find(board, BLANK) == board->puzzle->cell_count && puzzle_has_lines(board->puzzle) &&
        !raw->shape.any_list && !board_has_wildcard(board))
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the %s board has no blank; write 0 where the blank is", board->puzzle->name);
    if (identical_tiles && board_find(board, MAX_TILE + 1) < board->puzzle->cell_count)
        return FAIL(context, FIFTEEN_UNSUPPORTED, "tile %s is past the limit of 1,000,000",
                    find_cell(raw, MAX_TILE + 1)->text);
    return identical_tiles || !flaw.wrong ? FIFTEEN_OK : fail_flaw(raw, board, flaw);
}

fifteen_status board_needs_identical_tiles(const fifteen_board *board, bool *identical_tiles)
{
    struct flaw flaw;
    fifteen_status status = find_flaw(board, &flaw);
    *identical_tiles = flaw.wrong != 0;
    return status;
}

static bool has_varikon_block(const struct cell_list *cells)
{
    /* On a large board, such a word is more likely a mistake, and is better reported as one. */
    if (cells->count > 4 * VARIKON_CORNERS)
        return false;
    for (size_t i = 0; i < cells->count; i++)
        if (cells->at[i].kind == CELL_BLOCK)
            return true;
    return false;
}

static fifteen_status check_cells(const struct raw_board *raw)
{
    const struct cell_list *cells = &raw->cells;
    const fifteen_puzzle *stated = raw->shape.puzzle;
    if (stated &&
        (stated->kind != PUZZLE_BOX || !sides_equal(&stated->sides, &(struct sides){3, {2, 2, 2}})))
        return REFUSE(raw, "%s says %s, but only the 2x2x2 Varikon box can be given by its colours",
                      raw->shape.by, stated->name);
    for (const struct text_cell *cell = cells->at; cell < cells->at + cells->count; cell++)
        if (cell->kind != CELL_BLOCK && !cell_is_blank(cell))
            return REFUSE(raw,
                          "\"%s\" in column %u is not a block: write R or B for each of its right, "
                          "top and front faces",
                          cell->text, cell->column);
    if (cells->count != VARIKON_CORNERS || raw->blanks != 1)
        return REFUSE(raw,
                      "a Varikon box has 7 blocks and 1 gap, written 0, but this has %zu and %zu",
                      cells->count - raw->blanks, raw->blanks);
    return FIFTEEN_OK;
}

/* Stores the corner that is no block's home. */
static fifteen_status find_spare_corner(const struct raw_board *raw, uint32_t *spare)
{
    size_t place_of[VARIKON_CORNERS + 1] = {0};
    for (size_t place = 1; place <= VARIKON_CORNERS; place++) {
        const struct text_cell *cell = &raw->cells.at[place - 1];
        if (place_of[cell->value])
            return REFUSE(raw,
                          "no real box has two blocks alike, but cells %zu and %zu are both %s; "
                          "opposite faces of a block have different colours",
                          place_of[cell->value], place, cell->text);
        place_of[cell->value] = place;
    }
    for (*spare = 0; place_of[*spare + 1];)
        ++*spare;
    return FIFTEEN_OK;
}

/* Makes the board of a box that is given by its blocks' colours, if a real one could look so. */
static fifteen_status read_varikon_board(const struct raw_board *raw, fifteen_board **board)
{
    fifteen_puzzle *puzzle = NULL;
    uint32_t spare = 0;
    fifteen_status status = check_cells(raw);
    if (status == FIFTEEN_OK)
        status = find_spare_corner(raw, &spare);
    if (status == FIFTEEN_OK)
        status = named_varikon(raw->context, &puzzle);
    if (status == FIFTEEN_OK) {
        puzzle->has_colours = true;
        puzzle->spare_corner = spare;
        status = board_create_empty(puzzle, board);
    }
    for (uint32_t cell = 0; status == FIFTEEN_OK && cell < VARIKON_CORNERS; cell++) {
        uint32_t value = raw->cells.at[cell].value;
        (*board)->tiles[cell] = value == BLANK ? BLANK : varikon_tile(puzzle, value - 1);
    }
    fifteen_puzzle_free(puzzle);
    return status;
}

/* Moves the board to a puzzle of its own, which writes its tiles as letters. */
static fifteen_status mark_letters(fifteen_board *board)
{
    fifteen_puzzle *puzzle;
    fifteen_status status =
        fifteen_puzzle_create(board_context(board), fifteen_puzzle_name(board->puzzle), &puzzle);
    if (status == FIFTEEN_OK) {
        puzzle->has_letters = true;
        fifteen_puzzle_free(board->puzzle);
        board->puzzle = puzzle;
    }
    return status;
}

fifteen_status raw_board_make(struct raw_board *raw, fifteen_board **board)
{
    if (has_varikon_block(&raw->cells))
        return read_varikon_board(raw, board);
    read_hexadecimal(&raw->cells);
    read_other_blanks(raw);
    read_wildcards(raw);
    fifteen_status status = check_spelling(raw);
    if (status == FIFTEEN_OK)
        status = raw_board_shape(raw, board);
    if (status == FIFTEEN_OK)
        status = take_walls(raw, *board);
    if (status == FIFTEEN_OK && raw->cells.has_letters && !(*board)->puzzle->has_letters)
        status = mark_letters(*board);
    if (status == FIFTEEN_OK) {
        supply_blank(raw, *board);
        status = check_tiles(raw, *board);
    }
    return board_keep_if(status, board);
}
