/* Whether one board can reach another on any puzzle, and why. Flat grids need no graph. */
#include "base/context.h"
#include "base/memory.h"
#include "model/board.h"
#include "theory/reason.h"
#include "theory/repair.h"
#include "theory/rule.h"

#include <fifteen/check.h>
#include <fifteen/varikon.h>

/* Any swap of two tiles mends the parity. The best sends both home, and the next best one. */
static void choose_repair(const fifteen_board *board, const struct grid_problem *position,
                          struct verdict *verdict)
{
    /* If the only misplaced tile belongs where the blank is, no swap of tiles takes it there. */
    uint32_t chosen = position->blank < 2 ? 2 : 0;
    uint32_t partner = chosen + 1;
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++) {
        uint32_t home = position->home[cell];
        if (home == cell || cell == position->blank || home == position->blank)
            continue;
        chosen = cell;
        partner = home;
        if (position->home[home] == cell)
            break;
    }
    verdict_set_repair(verdict, board->tiles[chosen], board->tiles[partner]);
}

static void explain_parity(uint32_t swaps, uint32_t steps, struct verdict *verdict)
{
    bool agree = swaps % 2 == steps % 2;
    verdict->solvable = agree;
    verdict_say(
        verdict, "The board is %u swap%s from the goal and the blank is %u step%s from home: %s.",
        swaps, plural_s(swaps), steps, plural_s(steps),
        agree ? "the parities agree, which is all that a solution needs"
              : "one is odd and one even, and every move flips both, so they are never both 0");
}

static fifteen_status decide_by_parity(const fifteen_board *board, const fifteen_board *goal,
                                       struct verdict *verdict)
{
    struct grid_problem position;
    fifteen_status status = grid_problem_create(board, goal, &position);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t swaps;
    if (parity_count_swaps(&position, &swaps) != FIFTEEN_OK) {
        grid_problem_free(&position);
        return FAIL_NO_MEMORY(position.context);
    }
    explain_parity(swaps, grid_distance(position.grid, position.blank, position.blank_home),
                   verdict);
    if (!verdict->solvable)
        choose_repair(board, &position, verdict);
    grid_problem_free(&position);
    return FIFTEEN_OK;
}

/* 2x2 is a ring, where tiles keep their cyclic order, yet it needs no case of its own: three tiles
 * have two such orders, which parity tells apart, and only one if two are alike or one is gone. */
static fifteen_status decide_on_rectangle(const fifteen_board *board, const fifteen_board *goal,
                                          struct verdict *verdict)
{
    uint32_t colour;
    fifteen_status status = board_find_colour(board, &colour);
    if (status != FIFTEEN_OK)
        return status;
    if (colour == BLANK)
        return decide_by_parity(board, goal, verdict);
    verdict_say(verdict, REASON_TWINS, colour);
    return FIFTEEN_OK;
}

static bool decide_by_parts(struct decomposition *parts, struct verdict *verdict)
{
    verdict->solvable = rule_holds(parts);
    uint32_t cells[2] = {NOWHERE, NOWHERE};
    if (!verdict->solvable && !repair_find(parts, cells))
        return false;
    if (cells[0] != NOWHERE)
        verdict_set_repair(verdict, parts->problem.tiles[cells[0]], parts->problem.tiles[cells[1]]);
    return reason_write(parts, verdict);
}

static fifteen_status decide_on_graph(const fifteen_board *board, const fifteen_board *goal,
                                      struct verdict *verdict)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(board, goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    struct decomposition parts;
    bool done = decomposition_create(&problem, &parts) && decide_by_parts(&parts, verdict);
    decomposition_free(&parts);
    return done ? FIFTEEN_OK : FAIL_NO_MEMORY(problem.context);
}

/* The goal must match the board. Takes linear time. */
static fifteen_status reach_decide(const fifteen_board *board, const fifteen_board *goal,
                                   struct verdict *verdict)
{
    *verdict = (struct verdict){.solvable = true};
    struct grid grid = board->puzzle->grid;
    uint32_t blanks = board_count_blanks(board);
    if (fifteen_board_equal(board, goal))
        verdict_say(verdict, "The board is already at the goal.");
    else if (!puzzle_is_grid(board->puzzle) || grid.width == 1 || grid.height == 1 || blanks == 0)
        return decide_on_graph(board, goal, verdict);
    else if (blanks > 1)
        verdict_say(verdict, REASON_BLANKS, blanks);
    else
        return decide_on_rectangle(board, goal, verdict);
    return FIFTEEN_OK;
}

struct fifteen_verdict {
    fifteen_context *context;
    struct verdict verdict;
    uint32_t other_goals;     /* Bit i stands for fifteen_goal_name(i). */
    const char *other_colour; /* A Varikon box given by its colours has this instead. */
};

static fifteen_status reaches_named_goal(const fifteen_board *board, const char *name,
                                         bool *reaches)
{
    struct verdict verdict = {0};
    fifteen_board *goal;
    fifteen_status status =
        fifteen_goal_create(board->puzzle, name, board_count_blanks(board), &goal);
    if (status == FIFTEEN_OK)
        status = goal_match(board, goal);
    if (status == FIFTEEN_OK)
        status = reach_decide(board, goal, &verdict);
    fifteen_board_free(goal);
    *reaches = verdict.solvable;
    /* A goal with other tiles is merely out of reach. */
    return status == FIFTEEN_BAD_INPUT ? FIFTEEN_OK : status;
}

static fifteen_status judge(const fifteen_board *board, const fifteen_board *goal,
                            fifteen_verdict *verdict)
{
    fifteen_status status = reach_decide(board, goal, &verdict->verdict);
    if (verdict->verdict.solvable)
        return status;
    verdict->other_colour = fifteen_varikon_colour(board);
    for (size_t i = 0; status == FIFTEEN_OK && fifteen_goal_name(i); i++) {
        bool reaches;
        status = reaches_named_goal(board, fifteen_goal_name(i), &reaches);
        verdict->other_goals |= (uint32_t)reaches << i;
    }
    return status;
}

fifteen_status fifteen_check(const fifteen_board *board, const fifteen_board *goal,
                             fifteen_verdict **verdict)
{
    *verdict = NULL;
    fifteen_verdict draft = {.context = board_context(board)};
    fifteen_board *default_goal;
    fifteen_status status = goal_resolve(board, &goal, &default_goal);
    if (status == FIFTEEN_OK)
        status = judge(board, goal, &draft);
    fifteen_board_free(default_goal);
    if (status != FIFTEEN_OK)
        return status;
    *verdict = memory_duplicate(draft.context, &draft, sizeof draft);
    return *verdict ? FIFTEEN_OK : FAIL_NO_MEMORY(draft.context);
}

void fifteen_verdict_free(fifteen_verdict *verdict)
{
    if (verdict)
        memory_free(verdict->context, verdict);
}

bool fifteen_verdict_solvable(const fifteen_verdict *verdict)
{
    return verdict->verdict.solvable;
}

const char *fifteen_verdict_reason(const fifteen_verdict *verdict)
{
    return verdict->verdict.reason;
}

bool fifteen_verdict_repair(const fifteen_verdict *verdict, uint32_t tiles[2])
{
    if (verdict->verdict.repair[0] == BLANK)
        return false;
    tiles[0] = verdict->verdict.repair[0];
    tiles[1] = verdict->verdict.repair[1];
    return true;
}

const char *fifteen_verdict_other_goal(const fifteen_verdict *verdict, size_t index)
{
    for (size_t i = 0; fifteen_goal_name(i); i++)
        if (verdict->other_goals >> i & 1 && index-- == 0)
            return fifteen_goal_name(i);
    return index == 0 ? verdict->other_colour : NULL;
}
