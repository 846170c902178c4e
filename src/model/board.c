#include "model/board.h"

#include "base/context.h"
#include "base/memory.h"

#include <string.h>

static size_t tile_bytes(const fifteen_puzzle *puzzle)
{
    return puzzle->cell_count * sizeof(uint32_t);
}

fifteen_status board_create_empty(const fifteen_puzzle *puzzle, fifteen_board **board)
{
    *board = memory_allocate(puzzle->context, 1, sizeof **board + tile_bytes(puzzle));
    if (!*board)
        return FAIL_NO_MEMORY(puzzle->context);
    (*board)->puzzle = puzzle_retain(puzzle);
    return FIFTEEN_OK;
}

fifteen_status fifteen_board_create(const fifteen_puzzle *puzzle, const uint32_t *tiles,
                                    size_t count, fifteen_board **board)
{
    *board = NULL;
    if (count != puzzle->cell_count)
        return FAIL(puzzle->context, FIFTEEN_BAD_INPUT, "a %s board has %u cells, not %zu",
                    puzzle->name, puzzle->cell_count, count);
    for (size_t cell = 0; cell < count; cell++)
        if (tiles[cell] > MAX_TILE)
            return FAIL(puzzle->context, FIFTEEN_UNSUPPORTED,
                        "tile %u is past the limit of 1,000,000", tiles[cell]);

    fifteen_status status = board_create_empty(puzzle, board);
    if (status == FIFTEEN_OK)
        memcpy((*board)->tiles, tiles, tile_bytes(puzzle));
    return status;
}

fifteen_status fifteen_board_copy(const fifteen_board *board, fifteen_board **copy)
{
    return fifteen_board_create(board->puzzle, board->tiles, board->puzzle->cell_count, copy);
}

void fifteen_board_free(fifteen_board *board)
{
    if (!board)
        return;
    fifteen_puzzle *puzzle = board->puzzle;
    memory_free(puzzle->context, board);
    fifteen_puzzle_free(puzzle);
}

const fifteen_puzzle *fifteen_board_puzzle(const fifteen_board *board)
{
    return board->puzzle;
}

const uint32_t *fifteen_board_tiles(const fifteen_board *board)
{
    return board->tiles;
}

size_t fifteen_board_blanks(const fifteen_board *board)
{
    return board_count_blanks(board);
}

bool fifteen_board_equal(const fifteen_board *a, const fifteen_board *b)
{
    return puzzle_equal(a->puzzle, b->puzzle) &&
           memcmp(a->tiles, b->tiles, tile_bytes(a->puzzle)) == 0;
}

uint32_t board_count_blanks(const fifteen_board *board)
{
    uint32_t blanks = 0;
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
        blanks += board->tiles[cell] == BLANK;
    return blanks;
}

bool board_takes_directions(const fifteen_board *board)
{
    return puzzle_is_grid(board->puzzle) && board_count_blanks(board) == 1;
}

fifteen_status board_find_colour(const fifteen_board *board, uint32_t *colour)
{
    fifteen_context *context = board_context(board);
    bool *seen = memory_allocate(context, board_highest_tile(board) + 1, sizeof *seen);
    if (!seen)
        return FAIL_NO_MEMORY(context);
    *colour = BLANK;
    for (uint32_t cell = 0; cell < board->puzzle->cell_count && *colour == BLANK; cell++) {
        *colour = seen[board->tiles[cell]] ? board->tiles[cell] : BLANK;
        seen[board->tiles[cell]] = true;
    }
    memory_free(context, seen);
    return FIFTEEN_OK;
}

uint32_t board_highest_tile(const fifteen_board *board)
{
    uint32_t highest = BLANK;
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
        highest = board->tiles[cell] > highest ? board->tiles[cell] : highest;
    return highest;
}

uint32_t board_find(const fifteen_board *board, uint32_t tile)
{
    uint32_t cell = 0;
    while (cell < board->puzzle->cell_count && board->tiles[cell] != tile)
        cell++;
    return cell;
}
