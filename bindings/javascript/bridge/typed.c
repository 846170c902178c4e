/* Reads what is typed or pasted into Solve mine, or comes in a link: a board, and moves from it. */
#include "bridge.h"

#include <stdio.h>

static void reply_if_any(const char *key, const char *text)
{
    if (text)
        fifteen_record_string(reply(), key, text);
}

static void reply_entry(const fifteen_reader *reader, const struct board_pair *pair)
{
    const char *notation;
    reply_board("board", pair->board);
    reply_board("goal", pair->goal);
    fifteen_record_bool(reply(), "isPartial", fifteen_goal_is_partial(pair->goal));
    fifteen_record_bool(reply(), "hasDirections",
                        fifteen_board_notation(pair->board) == FIFTEEN_NOTATION_TILE);
    reply_if_any("note", fifteen_reader_note(reader));
    reply_if_any("moves", fifteen_reader_moves(reader, &notation));
    reply_if_any("notation", notation);
}

/* An error past the first line says which it is on. */
static fifteen_status read_board(fifteen_reader *reader, struct board_pair *pair)
{
    static char reason[1024];
    fifteen_status status = fifteen_reader_next(reader, &pair->board, &pair->goal);
    if (status != FIFTEEN_BAD_INPUT || fifteen_reader_line(reader) <= 1)
        return status;
    snprintf(reason, sizeof reason, "on line %u, %s", (unsigned)fifteen_reader_line(reader),
             fifteen_context_error(bridge_context()));
    return bridge_fail(status, reason);
}

/* Reads one board, with the options `puzzle` and `goal`. It also gives what was inferred, and any
 * moves that came with the board, as they were written. */
CALL(typed_board, const char *text)
{
    struct board_pair pair = {0};
    fifteen_reader *reader;
    fifteen_status status = option_reader(text, true, &reader);
    if (status == FIFTEEN_OK)
        status = read_board(reader, &pair);
    if (status == FIFTEEN_OK)
        status = bridge_admit(fifteen_board_puzzle(pair.board));
    if (status == FIFTEEN_OK) {
        reply_entry(reader, &pair);
        status = expect_no_more_boards(reader);
    }
    board_pair_free(&pair);
    fifteen_reader_free(reader);
    return reply_send(status);
}

/* Plays the option `moves`. Gives them in the usual notation, and the board that they end on. */
CALL(typed_moves, const char *board, const char *goal)
{
    struct board_pair pair;
    fifteen_moves *moves = NULL;
    fifteen_notation notation;
    fifteen_status status = board_pair_read(&pair, "", board, goal);
    if (status == FIFTEEN_OK)
        status = option_moves(pair.board, &moves, &notation);
    if (status == FIFTEEN_OK)
        status = bridge_admit_moves(moves);
    if (status == FIFTEEN_OK) {
        char *text;
        notation = fifteen_board_notation(pair.board);
        reply_made_text("moves", fifteen_moves_format(moves, pair.board, notation, &text), &text);
        status = fifteen_board_play(pair.board, moves, 0,
                                    fifteen_moves_length(moves, FIFTEEN_METRIC_STM));
        reply_board("end", pair.board);
        fifteen_record_bool(reply(), "solved", fifteen_board_meets(pair.board, pair.goal));
    }
    fifteen_moves_free(moves);
    board_pair_free(&pair);
    return reply_send(status);
}
