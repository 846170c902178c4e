/* The public calls: checking the options, and choosing the procedure that deals a board. */
#include "base/context.h"
#include "base/memory.h"
#include "scramble/cover_walk.h"
#include "scramble/distance.h"
#include "scramble/draw.h"
#include "scramble/shuffle.h"

#include <fifteen/scramble.h>

#include <string.h>

struct fifteen_scrambler {
    fifteen_context *context;
    fifteen_scramble_options options;
    fifteen_board *goal;
    bool by_parity;
    struct distance_dealer dealer;
};

static bool is_too_long_to_walk(const fifteen_puzzle *puzzle)
{
    const struct sides *sides = &puzzle->sides;
    for (uint32_t axis = 0; axis < sides->axes; axis++)
        if (sides->along[axis] > MAX_WALKED_SIDE && sides->along[axis] < puzzle->cell_count)
            return true;
    return false;
}

static fifteen_status check_options(const fifteen_board *goal,
                                    const fifteen_scramble_options *options)
{
    fifteen_context *context = board_context(goal);
    if ((unsigned)options->method > FIFTEEN_SCRAMBLE_MIXED)
        return FAIL(context, FIFTEEN_BAD_INPUT, "there is no scramble method number %d",
                    (int)options->method);
    if (options->method > FIFTEEN_SCRAMBLE_WALK && !puzzle_is_grid(goal->puzzle))
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the methods loop, direct and mixed need a flat grid; uniform and walk work on "
                    "any puzzle");
    if (options->unsolvable && options->distance > 0)
        return FAIL(context, FIFTEEN_BAD_INPUT, "an unsolvable board has no distance");
    if (options->unsolvable && options->method != FIFTEEN_SCRAMBLE_UNIFORM)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "that method plays legal moves, so it cannot deal an unsolvable board");
    if (options->distance > 0 && options->method != FIFTEEN_SCRAMBLE_UNIFORM)
        return FAIL(context, FIFTEEN_BAD_INPUT, "choose a method or a distance, but not both");
    if (options->method == FIFTEEN_SCRAMBLE_WALK && is_too_long_to_walk(goal->puzzle))
        return FAIL(
            context, FIFTEEN_UNSUPPORTED,
            "%s has a side past the limit of 5,000 for a walk; other methods have no such limit",
            goal->puzzle->name);
    if (options->distance > MAX_DISTANCE)
        return FAIL(context, FIFTEEN_UNSUPPORTED, "the distance is past the limit of 1,000,000");
    return bfs_check_metric(goal, options->metric);
}

static bool has_move(const struct graph *graph, const uint32_t *tiles)
{
    for (uint32_t cell = 0; cell < graph->cells; cell++)
        for (uint32_t i = 0; tiles[cell] == BLANK && i < graph_degree(graph, cell); i++)
            if (tiles[graph_neighbours(graph, cell)[i]] != BLANK)
                return true;
    return false;
}

/* Refuses a goal that has no legal move, and so can reach no other board. */
static fifteen_status check_movable(const fifteen_board *goal)
{
    uint32_t blanks = board_count_blanks(goal);
    const char *cause = NULL;
    if (blanks == 0) {
        cause = "it has no blank";
    } else if (blanks == goal->puzzle->cell_count) {
        cause = "it has no tile";
    } else if (goal->puzzle->kind == PUZZLE_GRAPH) {
        const struct graph *graph;
        fifteen_status status = puzzle_graph(goal->puzzle, &graph);
        if (status != FIFTEEN_OK)
            return status;
        cause = has_move(graph, goal->tiles) ? NULL : "no tile is next to a blank";
    }
    if (!cause)
        return FIFTEEN_OK;
    return FAIL(board_context(goal), FIFTEEN_BAD_INPUT,
                "there is nothing to scramble: the goal can reach no other board, as %s", cause);
}

fifteen_status fifteen_scrambler_create(const fifteen_board *goal,
                                        const fifteen_scramble_options *options,
                                        fifteen_scrambler **scrambler)
{
    *scrambler = NULL;
    fifteen_context *context = board_context(goal);
    fifteen_scrambler made = {.context = context, .by_parity = uniform_is_by_parity(goal)};
    fifteen_status status = options_copy(context, &made.options, sizeof made.options, options);
    if (status == FIFTEEN_OK)
        status = check_options(goal, &made.options);
    if (status == FIFTEEN_OK)
        status = made.options.unsolvable ? unsolvable_check(goal) : check_movable(goal);
    if (status == FIFTEEN_OK)
        status = fifteen_board_copy(goal, &made.goal);
    if (status != FIFTEEN_OK)
        return status;
    made.dealer = (struct distance_dealer){.goal = made.goal,
                                           .distance = (uint32_t)made.options.distance,
                                           .metric = made.options.metric};
    *scrambler = memory_duplicate(context, &made, sizeof made);
    if (*scrambler)
        return FIFTEEN_OK;
    fifteen_board_free(made.goal);
    return FAIL_NO_MEMORY(context);
}

void fifteen_scrambler_free(fifteen_scrambler *scrambler)
{
    if (!scrambler)
        return;
    distance_dealer_free(&scrambler->dealer);
    fifteen_board_free(scrambler->goal);
    memory_free(scrambler->context, scrambler);
}

/* Draws until the board is not the goal. There are at least two, so at most half the draws fail. */
static fifteen_status deal_uniform(const fifteen_scrambler *scrambler, struct random *random,
                                   uint32_t *tiles)
{
    const fifteen_board *goal = scrambler->goal;
    fifteen_status status = FIFTEEN_OK;
    do {
        if (scrambler->by_parity)
            uniform_draw_by_parity(goal, random, tiles);
        else
            status = uniform_draw(goal, random, tiles);
    } while (status == FIFTEEN_OK &&
             memcmp(tiles, goal->tiles, goal->puzzle->cell_count * sizeof *tiles) == 0);
    return status;
}

/* The board begins as the goal. */
static fifteen_status deal(fifteen_scrambler *scrambler, struct random *random,
                           const fifteen_limits *limits, fifteen_board *board,
                           fifteen_moves **moves)
{
    const fifteen_scramble_options *options = &scrambler->options;
    if (options->unsolvable)
        return unsolvable_draw(scrambler->goal, random, board->tiles);
    if (options->distance > 0)
        return distance_deal(&scrambler->dealer, random, limits, board);
    if (options->method == FIFTEEN_SCRAMBLE_UNIFORM)
        return deal_uniform(scrambler, random, board->tiles);
    struct budget budget;
    fifteen_status status = budget_start(&budget, scrambler->context, limits);
    if (status != FIFTEEN_OK)
        return status;
    return cover_walk_run(options->method, board, random, &budget, moves);
}

fifteen_status fifteen_scrambler_deal(fifteen_scrambler *scrambler, uint64_t index,
                                      const fifteen_limits *limits, fifteen_board **board,
                                      fifteen_moves **moves)
{
    if (moves)
        *moves = NULL;
    struct random random = draw_generator(scrambler->options.seed, index);
    fifteen_status status = fifteen_board_copy(scrambler->goal, board);
    if (status == FIFTEEN_OK)
        status = deal(scrambler, &random, limits, *board, moves);
    if (status != FIFTEEN_OK) {
        fifteen_board_free(*board);
        *board = NULL;
    }
    return status;
}
