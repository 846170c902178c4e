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

const char *play_obstacle(enum direction direction)
{
    static const char *const obstacles[] = {
        [UP] = "the blank is in the top row, so no tile can slide down",
        [LEFT] = "the blank is in the left column, so no tile can slide right",
        [RIGHT] = "the blank is in the right column, so no tile can slide left",
        [DOWN] = "the blank is in the bottom row, so no tile can slide up",
    };
    return obstacles[direction];
}

size_t play_find_illegal(struct grid grid, uint32_t blank, const fifteen_moves *moves, size_t first,
                         size_t end)
{
    static const int across[DIRECTIONS] = {[LEFT] = -1, [RIGHT] = 1};
    static const int down[DIRECTIONS] = {[UP] = -1, [DOWN] = 1};
    int width = (int)grid.width;
    int x = (int)blank % width;
    int y = (int)blank / width;
    for (; first < end; first++) {
        x += across[moves->steps[first]];
        y += down[moves->steps[first]];
        if (x < 0 || x >= width || y < 0 || y >= (int)grid.height)
            break;
    }
    return first;
}

static fifteen_status check_steps(const fifteen_board *board, uint32_t blank,
                                  const fifteen_moves *moves, size_t first, size_t end)
{
    size_t illegal = play_find_illegal(board->puzzle->grid, blank, moves, first, end);
    if (illegal == end)
        return FIFTEEN_OK;
    return FAIL(board_context(board), FIFTEEN_BAD_INPUT, "move %zu is illegal: %s", illegal + 1,
                play_obstacle(moves->steps[illegal]));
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
    if (count == 0)
        return FIFTEEN_OK;
    size_t end = (size_t)(first + count);
    uint32_t blank;
    fifteen_status status = play_find_blank(board, &blank);
    if (status == FIFTEEN_OK)
        status = check_steps(board, blank, moves, (size_t)first, end);
    for (size_t i = (size_t)first; status == FIFTEEN_OK && i < end; i++)
        blank = play_step(board, blank, moves->steps[i]);
    return status;
}
