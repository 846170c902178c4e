/* Boards by themselves: reading, editing, scrambling, solving and replaying. */
#include "bridge/bridge.h"

#include <stdlib.h>
#include <string.h>

static fifteen_status reply_verdict(const struct board_pair *pair)
{
    fifteen_verdict *verdict;
    fifteen_status status = fifteen_check(pair->board, pair->goal, &verdict);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t repair[2];
    reply_bool("solvable", fifteen_verdict_solvable(verdict));
    reply_text("reason", fifteen_verdict_reason(verdict));
    reply_numbers("repair", repair, fifteen_verdict_repair(verdict, repair) ? 2 : 0);
    reply_text("colour", fifteen_varikon_colour(pair->board));
    reply_open("otherGoals", '[');
    for (size_t i = 0; fifteen_verdict_other_goal(verdict, i); i++)
        reply_text(NULL, fifteen_verdict_other_goal(verdict, i));
    reply_close(']');
    fifteen_verdict_free(verdict);
    return FIFTEEN_OK;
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
        status = reply_verdict(&pair);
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
    struct board_pair pair;
    fifteen_board *swapped = NULL;
    fifteen_status status = board_pair_read(&pair, "", board, board);
    if (status == FIFTEEN_OK)
        status = swap_cells(pair.board, a, b, &swapped);
    board_pair_free(&pair);
    return send_board(status, swapped);
}

CALL(board_scramble, const char *goal, fifteen_scramble_method method, uint64_t seed)
{
    fifteen_scramble_options options = {
        .struct_size = sizeof options, .seed = seed, .method = method};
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

/* Only some methods have lessons, and the others get no stages. */
static void reply_stages(const fifteen_solution *solution, const struct board_pair *pair)
{
    fifteen_lesson *lesson;
    fifteen_lesson_create(solution, pair->board, pair->goal, &lesson);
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
    struct board_pair pair;
    fifteen_solution *solution = NULL;
    fifteen_status status = board_pair_read(&pair, "", board, goal);
    if (status == FIFTEEN_OK) {
        fifteen_limits limits = bridge_limits(pair.board);
        status = fifteen_solve(pair.board, pair.goal, &options, &limits, &solution);
    }
    if (status == FIFTEEN_OK && fifteen_solution_count(solution) == 0)
        status = bridge_refuse("no solution was found in the time allowed");
    if (status == FIFTEEN_OK) {
        reply_moves("moves", fifteen_solution_moves(solution, 0), pair.board);
        reply_bool("shortest", fifteen_solution_optimal(solution));
        reply_number("lowerBound", (double)fifteen_solution_lower_bound(solution));
        reply_number("seconds", fifteen_solution_seconds(solution));
        reply_stages(solution, &pair);
    }
    fifteen_solution_free(solution);
    board_pair_free(&pair);
    return reply_send(status);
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
        reply_number("length", (double)length);
        reply_board("board", pair.board);
        status = fifteen_board_play(pair.board, moves, count, count < length);
        reply_board("next", pair.board);
    }
    fifteen_moves_free(moves);
    board_pair_free(&pair);
    return reply_send(status);
}

/* The mathematics of a board: the working behind its verdict, and its puzzle's group. */

static void reply_item(const fifteen_item *item)
{
    reply_open(NULL, '{');
    reply_text("text", item->text);
    reply_text("formula", item->formula);
    reply_open("rows", '[');
    for (size_t row = 0; row < item->rows; row++) {
        reply_open(NULL, '[');
        for (size_t column = 0; column < item->columns; column++)
            reply_text(NULL, item->cells[row * item->columns + column]);
        reply_close(']');
    }
    reply_close(']');
    if (item->moves)
        reply_moves("moves", item->moves, item->board);
    else if (item->board)
        reply_board("board", item->board);
    reply_close('}');
}

static void reply_steps(const fifteen_working *working)
{
    reply_open("steps", '[');
    for (size_t step = 0; fifteen_working_title(working, step); step++) {
        reply_open(NULL, '{');
        reply_text("title", fifteen_working_title(working, step));
        reply_open("items", '[');
        for (size_t i = 0; fifteen_working_item(working, step, i); i++)
            reply_item(fifteen_working_item(working, step, i));
        reply_close(']');
        reply_close('}');
    }
    reply_close(']');
}

/* Writes {images, even}. */
static fifteen_status reply_permutation(const char *key, const uint32_t *images, size_t degree)
{
    fifteen_permutation *permutation;
    fifteen_status status =
        fifteen_permutation_create(bridge_context(), images, degree, &permutation);
    if (status != FIFTEEN_OK)
        return status;
    reply_open(key, '{');
    reply_numbers("images", images, degree);
    reply_bool("even", fifteen_permutation_sign(permutation) > 0);
    reply_close('}');
    fifteen_permutation_free(permutation);
    return FIFTEEN_OK;
}

/* Sends each cell to the home of what lies on it. */
static fifteen_status reply_homes(const fifteen_findings *findings, size_t cells)
{
    const uint32_t *tile_on = fifteen_permutation_images(findings->cell_to_tile);
    const uint32_t *home_of = fifteen_permutation_images(findings->goal_tile_to_cell);
    uint32_t *homes = malloc(cells * sizeof *homes);
    if (!homes)
        return bridge_refuse("out of memory");
    for (size_t cell = 0; cell < cells; cell++)
        homes[cell] = home_of[tile_on[cell]];
    fifteen_status status = reply_permutation("homes", homes, cells);
    free(homes);
    return status;
}

static fifteen_status reply_findings(const fifteen_findings *findings)
{
    size_t cells = fifteen_permutation_degree(findings->cell_to_tile);
    reply_bool("solvable", findings->solvable);
    reply_number("blankDistance", (double)findings->blank_distance);
    reply_numbers("path", findings->path, findings->path ? cells : 0);
    fifteen_status status = reply_homes(findings, cells);
    if (status == FIFTEEN_OK && findings->slots)
        status = reply_permutation("slots", findings->slots, cells - 1);
    return status;
}

CALL(learn_working, const char *board, const char *goal, fifteen_proof proof)
{
    fifteen_working_options options = {.struct_size = sizeof options, .proof = proof};
    struct board_pair pair;
    fifteen_working *working = NULL;
    fifteen_status status = board_pair_read(&pair, "", board, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_working_create(pair.board, pair.goal, &options, &working);
    if (status == FIFTEEN_OK) {
        reply_steps(working);
        status = reply_findings(fifteen_working_findings(working));
    }
    fifteen_working_free(working);
    board_pair_free(&pair);
    return reply_send(status);
}

CALL(learn_group, const char *goal)
{
    struct board_pair pair;
    fifteen_group *group = NULL;
    fifteen_status status = board_pair_read(&pair, "", goal, goal);
    if (status == FIFTEEN_OK)
        status = fifteen_group_from_goal(pair.board, &group);
    if (status == FIFTEEN_OK) {
        reply_text("name", fifteen_group_name(group));
        reply_text("states", fifteen_group_states(group));
        reply_text("classes", fifteen_group_classes(group));
    }
    fifteen_group_free(group);
    board_pair_free(&pair);
    return reply_send(status);
}
