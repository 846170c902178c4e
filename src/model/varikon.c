#include "model/varikon.h"

#include "base/context.h"

#include <fifteen/varikon.h>

/* The corner that has its right, top and front faces outward. */
enum { FACING_CORNER = 1, OPPOSITE = VARIKON_CORNERS - 1 };

bool varikon_parse_block(const char *text, uint32_t *home)
{
    uint32_t corner = FACING_CORNER;
    for (uint32_t axis = 0; axis < VARIKON_AXES; axis++) {
        int letter = text[axis] | ' ';
        if (letter != 'r' && letter != 'b')
            return false;
        corner ^= (uint32_t)(letter == 'r') << axis;
    }
    *home = corner;
    return text[VARIKON_AXES] == '\0';
}

static uint32_t home_of(const fifteen_puzzle *puzzle, uint32_t tile)
{
    return tile == BLANK ? puzzle->spare_corner : tile - (tile <= puzzle->spare_corner);
}

static void name_home(uint32_t home, char name[BLOCK_NAME_SIZE])
{
    for (uint32_t axis = 0; axis < VARIKON_AXES; axis++)
        name[axis] = (home ^ FACING_CORNER) >> axis & 1 ? 'R' : 'B';
    name[VARIKON_AXES] = '\0';
}

fifteen_status varikon_goal(const fifteen_puzzle *puzzle, const char *colour, fifteen_board **goal)
{
    bool is_red = strcmp(colour, "red") == 0;
    if (!is_red && strcmp(colour, "blue") != 0)
        return FAIL(puzzle->context, FIFTEEN_BAD_INPUT,
                    "a box that is given by its colours has the goals blue and red, not %.40s",
                    colour);
    fifteen_status status = board_create_empty(puzzle, goal);
    for (uint32_t home = 0; status == FIFTEEN_OK && home < VARIKON_CORNERS; home++)
        (*goal)->tiles[is_red ? home ^ OPPOSITE : home] = varikon_tile(puzzle, home);
    return status;
}

/* Blue is in reach when the blocks' permutation and the gap's distance from home have one parity.
 * Red differs from blue by four swaps but moves the gap three steps, so it is in reach otherwise.
 */
const char *fifteen_varikon_colour(const fifteen_board *board)
{
    const fifteen_puzzle *puzzle = board->puzzle;
    if (!puzzle->has_colours)
        return NULL;
    int parity = __builtin_popcount(board_find(board, BLANK) ^ puzzle->spare_corner);
    for (uint32_t a = 0; a < VARIKON_CORNERS; a++)
        for (uint32_t b = a + 1; b < VARIKON_CORNERS; b++)
            parity += home_of(puzzle, board->tiles[a]) > home_of(puzzle, board->tiles[b]);
    return parity % 2 == 0 ? "blue" : "red";
}

bool fifteen_varikon_block(const fifteen_puzzle *puzzle, uint32_t tile, char name[4])
{
    bool is_block = puzzle->has_colours && tile != BLANK && tile < VARIKON_CORNERS;
    if (is_block)
        name_home(home_of(puzzle, tile), name);
    return is_block;
}
