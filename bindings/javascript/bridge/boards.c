/* The page's calls that keep no state: drawing, editing, scrambling and replaying a board. */
#include "bridge.h"

#include <stdio.h>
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

/* Reads a board or goal as reply_board() wrote it. Read as a board, a goal's wildcards might be
 * taken for blanks, so that first reading only finds the puzzle. */
static fifteen_status read_written(const char *text, fifteen_board **board)
{
    const char *regions = regions_in(text);
    const char *cells = regions ? text + strlen(regions) + 1 : text;
    struct board_pair pair;
    *board = NULL;
    fifteen_status status = board_pair_read(&pair, "", cells, cells);
    if (status == FIFTEEN_OK)
        status = fifteen_goal_parse(fifteen_board_puzzle(pair.board), text, 0, board);
    board_pair_free(&pair);
    return status;
}

/* Replaces a goal with the one that asks only for its tiles' rows, columns or fringes. */
static fifteen_status set_regions(fifteen_board **goal, const char *regions)
{
    char *cells;
    fifteen_status status = fifteen_board_format(*goal, &cells);
    if (status != FIFTEEN_OK)
        return status;
    size_t size = strlen(regions) + strlen(cells) + sizeof ":";
    char *text = malloc(size);
    fifteen_board_free(*goal);
    *goal = NULL;
    if (text)
        snprintf(text, size, "%s:%s", regions, cells);
    status = text ? read_written(text, goal) : bridge_fail(FIFTEEN_NO_MEMORY, "out of memory");
    free(text);
    fifteen_text_free(bridge_context(), cells);
    return status;
}

static fifteen_status swap_cells(const fifteen_board *board, uint32_t a, uint32_t b,
                                 fifteen_board **swapped)
{
    const fifteen_puzzle *puzzle = fifteen_board_puzzle(board);
    const uint32_t *before = fifteen_board_tiles(board);
    size_t cells = fifteen_puzzle_cells(puzzle);
    if (a >= cells || b >= cells)
        return bridge_refuse("there is no such cell");
    if (before[a] == FIFTEEN_WALL || before[b] == FIFTEEN_WALL)
        return bridge_refuse("a wall cannot be moved");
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

/* Swaps two cells of a board or of a goal. */
CALL(board_swap, const char *text, uint32_t a, uint32_t b)
{
    fifteen_board *board;
    fifteen_board *swapped = NULL;
    fifteen_status status = read_written(text, &board);
    if (status == FIFTEEN_OK)
        status = swap_cells(board, a, b, &swapped);
    if (status == FIFTEEN_OK && regions_in(text))
        status = set_regions(&swapped, regions_in(text));
    fifteen_board_free(board);
    return send_board(status, swapped);
}

static fifteen_status deal_for_whole_goal(const fifteen_board *goal, uint64_t seed,
                                          fifteen_board **board)
{
    fifteen_scramble_options options = {.struct_size = sizeof options, .seed = seed};
    fifteen_scrambler *scrambler;
    fifteen_status status = fifteen_scrambler_create(goal, &options, &scrambler);
    if (status == FIFTEEN_OK)
        status = fifteen_scrambler_deal(scrambler, 0, NULL, board, NULL);
    fifteen_scrambler_free(scrambler);
    return status;
}

/* A scrambler refuses a partial goal, but a game supplies the tiles that the goal leaves out. */
static fifteen_status deal_for_partial_goal(const fifteen_board *goal, uint64_t seed,
                                            fifteen_board **board)
{
    fifteen_game *game;
    fifteen_status status = fifteen_game_deal(goal, FIFTEEN_LEVEL_HARD, seed, &game);
    if (status == FIFTEEN_OK)
        status = fifteen_board_copy(fifteen_game_view(game)->start, board);
    fifteen_game_free(game);
    return status;
}

CALL(board_scramble, const char *text, uint64_t seed)
{
    fifteen_board *goal;
    fifteen_board *board = NULL;
    fifteen_status status = read_written(text, &goal);
    if (status == FIFTEEN_OK)
        status = fifteen_goal_is_partial(goal) ? deal_for_partial_goal(goal, seed, &board)
                                               : deal_for_whole_goal(goal, seed, &board);
    fifteen_board_free(goal);
    return send_board(status, board);
}

/* Reads a board, and moves that start from it. Both must be freed even after a failure. */
static fifteen_status read_board_and_moves(const char *board, const char *text,
                                           struct board_pair *pair, fifteen_moves **moves)
{
    *moves = NULL;
    fifteen_status status = board_pair_read(pair, "", board, board);
    return status == FIFTEEN_OK ? moves_read(pair->board, text, moves) : status;
}

/* Gives the board after `count` of the moves, and the one after the next move too. */
CALL(board_replay, const char *board, const char *text, uint32_t count)
{
    struct board_pair pair;
    fifteen_moves *moves;
    fifteen_status status = read_board_and_moves(board, text, &pair, &moves);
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
    fifteen_moves *moves;
    fifteen_status status = read_board_and_moves(board, text, &pair, &moves);
    if (status == FIFTEEN_OK)
        reply_number("length", (int64_t)fifteen_moves_length(moves, metric));
    fifteen_moves_free(moves);
    board_pair_free(&pair);
    return reply_send(status);
}
