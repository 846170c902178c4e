/* Verdicts and moves in the words that the owner of a Varikon box would use. */
#include "base/memory.h"
#include "base/text.h"
#include "model/board.h"

#include <fifteen/varikon.h>

#include <string.h>

#define REASON(colour, other)                                                                      \
    "The box can be solved in " colour ", and not in " other ". A block's colours show which "     \
    "corner it belongs in, and for the other colour that is the opposite corner. Sending every "   \
    "block to its opposite corner has a parity that moves cannot make, so a box can be solved "    \
    "in only one colour."

const char *fifteen_varikon_reason(const fifteen_board *board)
{
    const char *colour = fifteen_varikon_colour(board);
    if (!colour)
        return NULL;
    return strcmp(colour, "blue") == 0 ? REASON("blue", "red") : REASON("red", "blue");
}

/* A cell's number has a bit for each axis: 1 is right, 2 is bottom and 4 is rear. */
static void describe_slide(struct text *out, const fifteen_board *board, uint32_t from, uint32_t to)
{
    static const char *const ways[][2] = {{"left", "right"}, {"up", "down"}, {"forward", "back"}};
    char block[4];
    text_printf(out, "Slide the %s %s %s block (", from & 4 ? "rear" : "front",
                from & 2 ? "bottom" : "top", from & 1 ? "right" : "left");
    if (fifteen_varikon_block(board->puzzle, board->tiles[from], block))
        text_append(out, block, strlen(block));
    else
        text_append_number(out, board->tiles[from]);
    text_printf(out, ") %s\n", ways[(from ^ to) / 2][to > from]);
}

fifteen_status fifteen_varikon_words(const fifteen_moves *moves, const fifteen_board *start,
                                     char **text)
{
    *text = NULL;
    if (strcmp(fifteen_puzzle_label(start->puzzle), "varikon") != 0)
        return FIFTEEN_OK;
    struct text out = {.context = board_context(start)};
    uint64_t length = fifteen_moves_length(moves, FIFTEEN_METRIC_STM);
    fifteen_board *board;
    fifteen_status status = fifteen_board_copy(start, &board);
    for (uint64_t i = 0; status == FIFTEEN_OK && i < length; i++) {
        uint32_t cells[2];
        status = fifteen_moves_cells(moves, board, i, 1, cells);
        if (status == FIFTEEN_OK) {
            describe_slide(&out, board, cells[0], cells[1]);
            status = fifteen_board_play(board, moves, i, 1);
        }
    }
    fifteen_board_free(board);
    if (status == FIFTEEN_OK)
        return text_finish(&out, text);
    memory_free(out.context, out.bytes);
    return status;
}
