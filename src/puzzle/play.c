#include "puzzle/play.h"

#include "base/context.h"

#include <inttypes.h>

fifteen_status play_find_blank(const fifteen_board *board, uint32_t *blank)
{
    uint32_t blanks = board_count_blanks(board);
    *blank = board_find(board, BLANK);
    if (blanks == 1)
        return FIFTEEN_OK;
    return FAIL(board_context(board), FIFTEEN_UNSUPPORTED,
                "moves can be played only on a board with one blank, and this has %u", blanks);
}

static fifteen_status fail_illegal(fifteen_context *context, size_t index, enum direction direction)
{
    static const struct {
        const char *tile_way, *edge;
    } words[] = {[UP] = {"down", "top row"},
                 [LEFT] = {"right", "left column"},
                 [RIGHT] = {"left", "right column"},
                 [DOWN] = {"up", "bottom row"}};
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "move %zu is illegal: no tile can slide %s, as the blank is in the %s", index + 1,
                words[direction].tile_way, words[direction].edge);
}

/* Follows the blank alone, so that the board need not be touched before all is known to be well. */
static fifteen_status check_steps(const fifteen_board *board, uint32_t blank,
                                  const fifteen_moves *moves, size_t first, size_t end)
{
    static const int across[DIRECTIONS] = {[LEFT] = -1, [RIGHT] = 1};
    static const int down[DIRECTIONS] = {[UP] = -1, [DOWN] = 1};
    int width = (int)board->puzzle->grid.width;
    int height = (int)board->puzzle->grid.height;
    int x = (int)blank % width;
    int y = (int)blank / width;
    for (size_t i = first; i < end; i++) {
        x += across[moves->steps[i]];
        y += down[moves->steps[i]];
        if (x < 0 || x >= width || y < 0 || y >= height)
            return fail_illegal(board_context(board), i, moves->steps[i]);
    }
    return FIFTEEN_OK;
}

fifteen_status play_check(const fifteen_board *board, const fifteen_moves *moves)
{
    uint32_t blank;
    fifteen_status status = play_find_blank(board, &blank);
    return status == FIFTEEN_OK ? check_steps(board, blank, moves, 0, moves->length) : status;
}

fifteen_status fifteen_board_play(fifteen_board *board, const fifteen_moves *moves, uint64_t first,
                                  uint64_t count)
{
    if (first > moves->length || count > moves->length - first)
        return FAIL(board_context(board), FIFTEEN_BAD_INPUT,
                    "there are %zu moves, too few to play %" PRIu64 " from index %" PRIu64,
                    moves->length, count, first);
    size_t end = (size_t)(first + count);
    uint32_t blank;
    fifteen_status status = play_find_blank(board, &blank);
    if (status == FIFTEEN_OK)
        status = check_steps(board, blank, moves, (size_t)first, end);
    for (size_t i = (size_t)first; status == FIFTEEN_OK && i < end; i++)
        blank = play_step(board, blank, moves->steps[i]);
    return status;
}
