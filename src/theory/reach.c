#include "theory/reach.h"

#include "base/memory.h"
#include "theory/parity.h"
#include "theory/reason.h"
#include "theory/repair.h"
#include "theory/rule.h"

/* Any swap of two tiles mends the parity. The best sends both home, and the next best one. */
static void choose_repair(const fifteen_board *board, const struct grid_problem *position,
                          struct ruling *ruling)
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
    ruling_set_repair(ruling, board->tiles[chosen], board->tiles[partner]);
}

static void explain_parity(uint32_t swaps, uint32_t steps, struct ruling *ruling)
{
    bool agree = swaps % 2 == steps % 2;
    ruling->solvable = agree;
    ruling_say(
        ruling, "The board is %u swap%s from the goal and the blank is %u step%s from home: %s.",
        swaps, plural_s(swaps), steps, plural_s(steps),
        agree ? "the parities agree, which is all that a solution needs"
              : "one is odd and one even, and every move flips both, so they are never both 0");
}

static fifteen_status decide_by_parity(const fifteen_board *board, const fifteen_board *goal,
                                       struct ruling *ruling)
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
                   ruling);
    if (!ruling->solvable)
        choose_repair(board, &position, ruling);
    grid_problem_free(&position);
    return FIFTEEN_OK;
}

/* 2x2 is a ring, where tiles keep their cyclic order, yet it needs no case of its own: three tiles
 * have two such orders, which parity tells apart, and only one if two are alike or one is gone. */
static fifteen_status decide_with_room(const fifteen_board *board, const fifteen_board *goal,
                                       struct ruling *ruling)
{
    uint32_t colour;
    fifteen_status status = board_find_colour(board, &colour);
    if (status != FIFTEEN_OK)
        return status;
    if (colour == BLANK)
        return decide_by_parity(board, goal, ruling);
    ruling_say(ruling, REASON_TWINS, colour);
    return FIFTEEN_OK;
}

static bool judge_zones(struct zones *zones, struct ruling *ruling)
{
    ruling->solvable = rule_holds(zones);
    uint32_t cells[2] = {NOWHERE, NOWHERE};
    if (!ruling->solvable && !repair_find(zones, cells))
        return false;
    if (cells[0] != NOWHERE)
        ruling_set_repair(ruling, zones->problem.tiles[cells[0]], zones->problem.tiles[cells[1]]);
    return reason_write(zones, ruling);
}

static fifteen_status decide_on_graph(const fifteen_board *board, const fifteen_board *goal,
                                      struct ruling *ruling)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(board, goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    struct zones zones;
    bool done = zones_create(&problem, &zones) && judge_zones(&zones, ruling);
    zones_free(&zones);
    return done ? FIFTEEN_OK : FAIL_NO_MEMORY(problem.context);
}

fifteen_status reach_decide(const fifteen_board *board, const fifteen_board *goal,
                            struct ruling *ruling)
{
    *ruling = (struct ruling){.solvable = true};
    struct grid grid = board->puzzle->grid;
    uint32_t blanks = board_count_blanks(board);
    if (fifteen_board_equal(board, goal))
        ruling_say(ruling, "The board is already at the goal.");
    else if (!puzzle_is_grid(board->puzzle) || grid.width == 1 || grid.height == 1 || blanks == 0)
        return decide_on_graph(board, goal, ruling);
    else if (blanks > 1)
        ruling_say(ruling, REASON_BLANKS, blanks);
    else
        return decide_with_room(board, goal, ruling);
    return FIFTEEN_OK;
}
