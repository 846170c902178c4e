#include "model/goal.h"

#include "base/context.h"
#include "base/memory.h"
#include "model/varikon.h"

#include <fifteen/varikon.h>

#include <string.h>

/* Each of these numbers `tiles` cells of a board that starts out blank. */

static void lay_last(fifteen_board *goal, uint32_t tiles)
{
    for (uint32_t i = 0; i < tiles; i++)
        goal->tiles[i] = i + 1;
}

static void lay_first(fifteen_board *goal, uint32_t tiles)
{
    for (uint32_t i = 0; i < tiles; i++)
        goal->tiles[goal->puzzle->cell_count - tiles + i] = i + 1;
}

static void lay_snail(fifteen_board *goal, uint32_t tiles)
{
    static const enum direction clockwise[] = {
        [UP] = RIGHT, [RIGHT] = DOWN, [DOWN] = LEFT, [LEFT] = UP};
    struct grid grid = {goal->puzzle->sides.along[0], goal->puzzle->sides.along[1]};
    enum direction heading = RIGHT;
    uint32_t cell = 0;
    for (uint32_t tile = 1; tile <= tiles; tile++) {
        goal->tiles[cell] = tile;
        if (!grid_can_step(grid, cell, heading) || goal->tiles[grid_step(grid, cell, heading)])
            heading = clockwise[heading];
        cell = grid_step(grid, cell, heading);
    }
}

static const struct {
    const char *name;
    void (*lay)(fifteen_board *goal, uint32_t tiles);
} named_goals[] = {{"last", lay_last}, {"first", lay_first}, {"snail", lay_snail}};

const char *fifteen_goal_name(size_t index)
{
    return index < sizeof named_goals / sizeof *named_goals ? named_goals[index].name : NULL;
}

fifteen_status fifteen_goal_create(const fifteen_puzzle *puzzle, const char *name, size_t blanks,
                                   fifteen_board **goal)
{
    *goal = NULL;
    if (puzzle->has_colours)
        return varikon_goal(puzzle, name, goal);
    if (blanks > puzzle->cell_count)
        return FAIL(puzzle->context, FIFTEEN_BAD_INPUT, "%s has no room for %zu blanks",
                    puzzle->name, blanks);
    for (size_t i = 0; fifteen_goal_name(i); i++) {
        if (strcmp(name, named_goals[i].name) != 0)
            continue;
        if (named_goals[i].lay == lay_snail && puzzle->sides.axes != 2)
            return FAIL(puzzle->context, FIFTEEN_BAD_INPUT,
                        "the goal snail needs rows and columns in one layer, which %s lacks",
                        puzzle->name);
        fifteen_status status = board_create_empty(puzzle, goal);
        if (status == FIFTEEN_OK)
            named_goals[i].lay(*goal, puzzle->cell_count - (uint32_t)blanks);
        return status;
    }
    return FAIL(puzzle->context, FIFTEEN_BAD_INPUT,
                "the named goals for numbered tiles are last, first and snail, not \"%.40s\"",
                name);
}

const char *goal_default_name(const fifteen_board *board)
{
    return board->puzzle->has_colours ? fifteen_varikon_colour(board) : "last";
}

static fifteen_status match_puzzles(const fifteen_puzzle *ours, const fifteen_puzzle *theirs)
{
    fifteen_context *context = ours->context;
    if (!puzzle_equal(ours, theirs))
        return FAIL(context, FIFTEEN_BAD_INPUT, "the board is %s but the goal is %s", ours->name,
                    theirs->name);
    if (ours->has_colours != theirs->has_colours)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "give the board and the goal alike: both by colours, or both by numbers");
    if (ours->spare_corner != theirs->spare_corner)
        return FAIL(context, FIFTEEN_BAD_INPUT,
                    "the board and the goal have different blocks; hold the box the same way");
    return FIFTEEN_OK;
}

fifteen_status goal_match(const fifteen_board *board, const fifteen_board *goal)
{
    fifteen_context *context = board_context(board);
    fifteen_status status = match_puzzles(board->puzzle, goal->puzzle);
    if (status != FIFTEEN_OK)
        return status;

    uint32_t ours = board_highest_tile(board);
    uint32_t theirs = board_highest_tile(goal);
    uint32_t highest = ours > theirs ? ours : theirs;
    int32_t *surplus = memory_allocate(context, highest + 1, sizeof *surplus);
    if (!surplus)
        return FAIL_NO_MEMORY(context);
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++) {
        surplus[board->tiles[cell]]++;
        surplus[goal->tiles[cell]]--;
    }
    uint32_t extra = 0;
    uint32_t missing = 0;
    while (extra <= highest && surplus[extra] <= 0)
        extra++;
    while (missing <= highest && surplus[missing] >= 0)
        missing++;
    memory_free(context, surplus);
    if (extra > highest)
        return FIFTEEN_OK;
    return FAIL(context, FIFTEEN_BAD_INPUT,
                "the board and the goal have different tiles: the board has more of tile %u, and "
                "the goal more of tile %u",
                extra, missing);
}

fifteen_status goal_resolve(const fifteen_board *board, const fifteen_board **goal,
                            fifteen_board **owned)
{
    *owned = NULL;
    if (!*goal) {
        fifteen_status status = fifteen_goal_create(board->puzzle, goal_default_name(board),
                                                    board_count_blanks(board), owned);
        if (status != FIFTEEN_OK)
            return status;
        *goal = *owned;
    }
    return goal_match(board, *goal);
}
