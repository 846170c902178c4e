/* The public check: whether a board can reach a goal and why, and if it cannot, what would help. A
 * flat grid is decided without building its graph. */
#include "base/context.h"
#include "base/memory.h"
#include "model/board.h"
#include "theory/reason.h"
#include "theory/repair.h"
#include "theory/rule.h"

#include <fifteen/check.h>
#include <fifteen/varikon.h>

static void set_repair(const uint32_t *tiles, const uint32_t cells[2], fifteen_verdict *verdict)
{
    bool reversed = tiles[cells[0]] > tiles[cells[1]];
    verdict->repair[0] = tiles[cells[reversed]];
    verdict->repair[1] = tiles[cells[!reversed]];
}

static fifteen_status decide_by_parity(const fifteen_board *board, const fifteen_board *goal,
                                       fifteen_verdict *verdict)
{
    struct grid_problem problem;
    fifteen_status status = grid_problem_create(board, goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t swaps;
    if (parity_count_swaps(&problem, &swaps) != FIFTEEN_OK) {
        grid_problem_free(&problem);
        return FAIL_NO_MEMORY(problem.context);
    }
    uint32_t distance = grid_distance(problem.grid, problem.blank, problem.blank_home);
    verdict->solvable = swaps % 2 == distance % 2;
    reason_parity(swaps, distance, verdict);
    if (!verdict->solvable) {
        uint32_t cells[2];
        repair_find_on_grid(&problem, cells);
        set_repair(board->tiles, cells, verdict);
    }
    grid_problem_free(&problem);
    return FIFTEEN_OK;
}

/* For one blank, and sides of at least 2. 2x2 is a cycle, where tiles keep their cyclic order, but
 * it needs no case of its own: three tiles have two such orders, which parity tells apart, and only
 * one if two are identical or one is missing. */
static fifteen_status decide_on_rectangle(const fifteen_board *board, const fifteen_board *goal,
                                          fifteen_verdict *verdict)
{
    uint32_t tile;
    fifteen_status status = board_find_colour(board, &tile);
    if (status != FIFTEEN_OK)
        return status;
    if (tile == BLANK)
        return decide_by_parity(board, goal, verdict);
    reason_identical_tiles(tile, verdict);
    return FIFTEEN_OK;
}

static bool decide_by_parts(struct decomposition *parts, fifteen_verdict *verdict)
{
    verdict->solvable = rule_holds(parts);
    uint32_t cells[2] = {NOWHERE, NOWHERE};
    if (!verdict->solvable && !repair_find(parts, cells))
        return false;
    if (cells[0] != NOWHERE)
        set_repair(parts->problem.tiles, cells, verdict);
    return reason_write(parts, verdict);
}

static fifteen_status decide_on_graph(const fifteen_board *board, const fifteen_board *goal,
                                      fifteen_verdict *verdict)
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
static fifteen_status decide(const fifteen_board *board, const fifteen_board *goal,
                             fifteen_verdict *verdict)
{
    *verdict = (fifteen_verdict){.context = board_context(board), .solvable = true};
    struct grid grid = board->puzzle->grid;
    uint32_t blanks = board_count_blanks(board);
    if (fifteen_board_equal(board, goal))
        reason_at_goal(verdict);
    else if (!puzzle_is_grid(board->puzzle) || grid.width == 1 || grid.height == 1 || blanks == 0)
        return decide_on_graph(board, goal, verdict);
    else if (blanks > 1)
        reason_several_blanks(blanks, verdict);
    else
        return decide_on_rectangle(board, goal, verdict);
    return FIFTEEN_OK;
}

static fifteen_status reaches_named_goal(const fifteen_board *board, const char *name,
                                         bool *reaches)
{
    fifteen_verdict verdict = {0};
    fifteen_board *goal;
    fifteen_status status =
        fifteen_goal_create(board->puzzle, name, board_count_blanks(board), &goal);
    if (status == FIFTEEN_OK)
        status = goal_match(board, goal);
    if (status == FIFTEEN_OK)
        status = decide(board, goal, &verdict);
    fifteen_board_free(goal);
    *reaches = verdict.solvable;
    /* A goal that has other tiles is not an error here: it just cannot be reached. */
    return status == FIFTEEN_BAD_INPUT ? FIFTEEN_OK : status;
}

static fifteen_status decide_with_other_goals(const fifteen_board *board, const fifteen_board *goal,
                                              fifteen_verdict *verdict)
{
    fifteen_status status = decide(board, goal, verdict);
    if (verdict->solvable)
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
    fifteen_verdict draft = {0};
    fifteen_board *default_goal;
    fifteen_status status = goal_resolve(board, &goal, &default_goal);
    if (status == FIFTEEN_OK)
        status = decide_with_other_goals(board, goal, &draft);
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
    return verdict->solvable;
}

const char *fifteen_verdict_reason(const fifteen_verdict *verdict)
{
    return verdict->reason;
}

bool fifteen_verdict_repair(const fifteen_verdict *verdict, uint32_t tiles[2])
{
    if (verdict->repair[0] == BLANK)
        return false;
    tiles[0] = verdict->repair[0];
    tiles[1] = verdict->repair[1];
    return true;
}

const char *fifteen_verdict_other_goal(const fifteen_verdict *verdict, size_t index)
{
    for (size_t i = 0; fifteen_goal_name(i); i++)
        if (verdict->other_goals >> i & 1 && index-- == 0)
            return fifteen_goal_name(i);
    return index == 0 ? verdict->other_colour : NULL;
}
