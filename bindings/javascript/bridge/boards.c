/* The page's calls that keep no state: drawing, editing, scrambling and replaying a board. */
#include "bridge.h"

#include <stdlib.h>
#include <string.h>

CALL(puzzle_list, void)
{
    fifteen_record_open_list(reply(), "puzzles");
    for (size_t i = 0; fifteen_puzzle_list(i); i++) {
        fifteen_record_open_object(reply(), NULL);
        fifteen_record_string(reply(), "name", fifteen_puzzle_list(i)->name);
        fifteen_record_string(reply(), "title", fifteen_puzzle_list(i)->title);
        fifteen_record_close(reply());
    }
    fifteen_record_close(reply());
    return reply_send(FIFTEEN_OK);
}

CALL(board_check, const char *puzzle, const char *board, const char *goal)
{
    struct board_pair pair;
    fifteen_status status = board_pair_read(&pair, puzzle, board, goal);
    if (status == FIFTEEN_OK)
        status = reply_puzzle("puzzle", fifteen_board_puzzle(pair.board));
    if (status == FIFTEEN_OK) {
        reply_board("board", pair.board);
        reply_board("goal", pair.goal);
        fifteen_record_open_object(reply(), "verdict");
        status = reply_verdict(&pair);
        fifteen_record_close(reply());
    }
    board_pair_free(&pair);
    return reply_send(status);
}

static const char *send_board(fifteen_status status, fifteen_board *board)
{
    if (status == FIFTEEN_OK)
        reply_board("board", board);
    fifteen_board_free(board);
    return reply_send(status);
}

CALL(board_solved, const char *puzzle)
{
    fifteen_board *goal;
    fifteen_status status = goal_read(puzzle, &goal);
    return send_board(status, goal);
}

static fifteen_status swap_cells(const fifteen_board *board, uint32_t a, uint32_t b,
                                 fifteen_board **swapped)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    const uint32_t *before = fifteen_board_tiles(board);
    size_t cells = fifteen_puzzle_cells(puzzle);
    if (a >= cells || b >= cells)
        return bridge_refuse("there is no such cell");
    uint32_t *tiles = malloc(cells * sizeof *tiles);
    if (!tiles)
        return bridge_fail(FIFTEEN_NO_MEMORY, "out of memory");
    memcpy(tiles, before, cells * sizeof *tiles);
    tiles[a] = before[b];
    tiles[b] = before[a];
    fifteen_status status = fifteen_board_create(puzzle, tiles, cells, swapped);
    free(tiles);
    return status;
}

CALL(board_swap, const char *board, uint32_t a, uint32_t b)
{
    struct board_pair pair;
    fifteen_board *swapped = NULL;
    fifteen_status status = board_pair_read(&pair, "", board, board);
    if (status == FIFTEEN_OK)
        status = swap_cells(pair.board, a, b, &swapped);
    board_pair_free(&pair);
    return send_board(status, swapped);
}

CALL(board_scramble, const char *goal, uint64_t seed)
{
    fifteen_scramble_options options = {.struct_size = sizeof options, .seed = seed};
    struct board_pair pair;
    fifteen_scrambler *scrambler = NULL;
    fifteen_board *board = NULL;
    fifteen_status status = board_pair_read(&pair, "", goal, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_scrambler_create(pair.board, &options, &scrambler);
    if (status == FIFTEEN_OK)
        status = fifteen_scrambler_deal(scrambler, 0, NULL, &board, NULL);
    fifteen_scrambler_free(scrambler);
    board_pair_free(&pair);
    return send_board(status, board);
}

/* Gives the board after `count` of the moves, and the one after the next move too. */
CALL(board_replay, const char *board, const char *text, uint32_t count)
{
    struct board_pair pair;
    fifteen_moves *moves = NULL;
    fifteen_status status = board_pair_read(&pair, "", board, board);
    if (status == FIFTEEN_OK)
        status = moves_read(pair.board, text, &moves);
    if (status == FIFTEEN_OK)
        status = fifteen_board_play(pair.board, moves, 0, count);
    if (status == FIFTEEN_OK) {
        uint64_t length = fifteen_moves_length(moves, FIFTEEN_METRIC_STM);
        reply_number("length", (int64_t)length);
        reply_board("board", pair.board);
        status = fifteen_board_play(pair.board, moves, count, count < length);
        reply_board("next", pair.board);
    }
    fifteen_moves_free(moves);
    board_pair_free(&pair);
    return reply_send(status);
}

CALL(moves_count, const char *board, const char *text, fifteen_metric metric)
{
    struct board_pair pair;
    fifteen_moves *moves = NULL;
    fifteen_status status = board_pair_read(&pair, "", board, board);
    if (status == FIFTEEN_OK)
        status = moves_read(pair.board, text, &moves);
    if (status == FIFTEEN_OK)
        reply_number("length", (int64_t)fifteen_moves_length(moves, metric));
    fifteen_moves_free(moves);
    board_pair_free(&pair);
    return reply_send(status);
}
