/* Boards by themselves: reading, editing, scrambling, solving and replaying. */
#include "reply.h"

#include <stdlib.h>
#include <string.h>

static fifteen_status reply_verdict(const struct task *task)
{
    fifteen_verdict *verdict;
    fifteen_status status = fifteen_check(task->board, task->goal, &verdict);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t repair[2];
    reply_bool("solvable", fifteen_verdict_solvable(verdict));
    reply_text("reason", fifteen_verdict_reason(verdict));
    reply_numbers("repair", repair, fifteen_verdict_repair(verdict, repair) ? 2 : 0);
    reply_text("colour", fifteen_varikon_colour(task->board));
    reply_open("otherGoals", '[');
    for (size_t i = 0; fifteen_verdict_other_goal(verdict, i); i++)
        reply_text(NULL, fifteen_verdict_other_goal(verdict, i));
    reply_close(']');
    fifteen_verdict_free(verdict);
    return FIFTEEN_OK;
}

CALL(board_check, const char *puzzle, const char *board, const char *goal)
{
    struct task task;
    fifteen_status status = task_read(&task, puzzle, board, goal);
    if (status == FIFTEEN_OK)
        status = reply_puzzle("puzzle", fifteen_board_puzzle(task.board));
    if (status == FIFTEEN_OK) {
        reply_board("board", task.board);
        reply_board("goal", task.goal);
        status = reply_verdict(&task);
    }
    task_free(&task);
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
        return bridge_refuse("out of memory");
    memcpy(tiles, before, cells * sizeof *tiles);
    tiles[a] = before[b];
    tiles[b] = before[a];
    fifteen_status status = fifteen_board_create(puzzle, tiles, cells, swapped);
    free(tiles);
    return status;
}

CALL(board_swap, const char *board, uint32_t a, uint32_t b)
{
    struct task task;
    fifteen_board *swapped = NULL;
    fifteen_status status = task_read(&task, "", board, board);
    if (status == FIFTEEN_OK)
        status = swap_cells(task.board, a, b, &swapped);
    task_free(&task);
    return send_board(status, swapped);
}

CALL(board_scramble, const char *goal, fifteen_scramble_method method, uint64_t seed)
{
    fifteen_scramble_options options = {
        .struct_size = sizeof options, .seed = seed, .method = method};
    struct task task;
    fifteen_scrambler *scrambler = NULL;
    fifteen_board *board = NULL;
    fifteen_status status = task_read(&task, "", goal, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_scrambler_create(task.board, &options, &scrambler);
    if (status == FIFTEEN_OK)
        status = fifteen_scrambler_deal(scrambler, 0, NULL, &board, NULL);
    fifteen_scrambler_free(scrambler);
    task_free(&task);
    return send_board(status, board);
}

/* Only some methods have lessons, and the others get no stages. */
static void reply_stages(const fifteen_solution *solution, const struct task *task)
{
    fifteen_lesson *lesson;
    fifteen_lesson_create(solution, task->board, task->goal, &lesson);
    reply_open("stages", '[');
    for (size_t i = 0; lesson && fifteen_lesson_stage(lesson, i); i++) {
        const fifteen_stage *stage = fifteen_lesson_stage(lesson, i);
        reply_open(NULL, '{');
        reply_text("title", stage->title);
        reply_text("why", stage->why);
        reply_number("length", (double)fifteen_moves_length(stage->moves, FIFTEEN_METRIC_STM));
        reply_close('}');
    }
    reply_close(']');
    fifteen_lesson_free(lesson);
}

CALL(board_solve, const char *board, const char *goal, fifteen_method method)
{
    fifteen_solve_options options = {.struct_size = sizeof options, .method = method};
    struct task task;
    fifteen_solution *solution = NULL;
    fifteen_status status = task_read(&task, "", board, goal);
    if (status == FIFTEEN_OK) {
        fifteen_limits limits = bridge_limits(task.board);
        status = fifteen_solve(task.board, task.goal, &options, &limits, &solution);
    }
    if (status == FIFTEEN_OK && fifteen_solution_count(solution) == 0)
        status = bridge_refuse("no solution was found in the time allowed");
    if (status == FIFTEEN_OK) {
        reply_moves("moves", fifteen_solution_moves(solution, 0), task.board);
        reply_bool("shortest", fifteen_solution_optimal(solution));
        reply_number("lowerBound", (double)fifteen_solution_lower_bound(solution));
        reply_number("seconds", fifteen_solution_seconds(solution));
        reply_stages(solution, &task);
    }
    fifteen_solution_free(solution);
    task_free(&task);
    return reply_send(status);
}

/* Gives the board after `count` of the moves, and the one after the next move too. */
CALL(board_replay, const char *board, const char *text, uint32_t count)
{
    struct task task;
    fifteen_moves *moves = NULL;
    fifteen_status status = task_read(&task, "", board, board);
    if (status == FIFTEEN_OK)
        status = moves_read(task.board, text, &moves);
    if (status == FIFTEEN_OK)
        status = fifteen_board_play(task.board, moves, 0, count);
    if (status == FIFTEEN_OK) {
        uint64_t length = fifteen_moves_length(moves, FIFTEEN_METRIC_STM);
        reply_number("length", (double)length);
        reply_board("board", task.board);
        status = fifteen_board_play(task.board, moves, count, count < length);
        reply_board("next", task.board);
    }
    fifteen_moves_free(moves);
    task_free(&task);
    return reply_send(status);
}
