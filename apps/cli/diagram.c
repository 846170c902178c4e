#include "diagram.h"

#include "output.h"

#include <stdio.h>

enum { LARGEST_SIDE = 16 };

static int count_digits(const uint32_t *tiles, size_t cells)
{
    uint32_t highest = 0;
    for (size_t cell = 0; cell < cells; cell++)
        highest = tiles[cell] > highest ? tiles[cell] : highest;
    return snprintf(NULL, 0, "%u", highest);
}

bool print_diagram(const fifteen_board *board, const fifteen_board *goal, int indent)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    size_t width = fifteen_puzzle_side(puzzle, 0);
    size_t layer = width * fifteen_puzzle_side(puzzle, 1);
    size_t cells = fifteen_puzzle_cells(puzzle);
    if (width > LARGEST_SIDE || cells / width > LARGEST_SIDE)
        return false;
    const uint32_t *tiles = fifteen_board_tiles(board);
    int digits = count_digits(tiles, cells);

    for (size_t cell = 0; cell < cells; cell++) {
        if (cell > 0 && layer > 0 && cell % layer == 0)
            print("\n");
        print("%*s", cell % width == 0 ? indent : 1, "");
        if (tiles[cell] == 0)
            print("%*s", digits, ".");
        else if (goal && tiles[cell] == fifteen_board_tiles(goal)[cell])
            print_styled(STYLE_GOOD, "%*u", digits, tiles[cell]);
        else
            print("%*u", digits, tiles[cell]);
        if (cell % width == width - 1)
            print("\n");
    }
    return true;
}
