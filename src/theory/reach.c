#include "theory/reach.h"

#include "base/context.h"
#include "base/memory.h"
#include "theory/parity.h"

#include <stdarg.h>
#include <stdio.h>

static void PRINTF_LIKE(3, 4) rule(struct ruling *ruling, bool solvable, const char *format, ...)
{
    ruling->solvable = solvable;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ruling->reason, sizeof ruling->reason, format, arguments);
    va_end(arguments);
}

static void set_repair(struct ruling *ruling, uint32_t a, uint32_t b)
{
    ruling->repair[0] = a < b ? a : b;
    ruling->repair[1] = a < b ? b : a;
}

/* Where the tiles, read in order without the blanks, first differ from the goal's. */
struct mismatch {
    uint32_t count; /* Of the places that differ. */
    uint32_t cell;
    uint32_t found;
    uint32_t wanted;
};

static struct mismatch compare_order(const fifteen_board *board, const fifteen_board *goal)
{
    struct mismatch mismatch = {0};
    const uint32_t *wanted = goal->tiles;
    for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++) {
        if (board->tiles[cell] == BLANK)
            continue;
        while (*wanted == BLANK)
            wanted++;
        if (board->tiles[cell] != *wanted && mismatch.count++ == 0)
            mismatch = (struct mismatch){1, cell, board->tiles[cell], *wanted};
        wanted++;
    }
    return mismatch;
}

/* For a board whose tiles can never change their order, for the reason given as `cause`. */
static void decide_by_order(const fifteen_board *board, const fifteen_board *goal,
                            const char *cause, struct ruling *ruling)
{
    struct mismatch mismatch = compare_order(board, goal);
    if (mismatch.count == 0)
        rule(ruling, true, "The tiles are already in the goal's order.");
    else
        rule(ruling, false, "%s, and cell %u holds tile %u where the goal's order has tile %u.",
             cause, mismatch.cell + 1, mismatch.found, mismatch.wanted);
    if (mismatch.count == 2)
        set_repair(ruling, mismatch.found, mismatch.wanted);
}

/* Any swap of two tiles mends the parity. The best sends both home, and the next best one. */
static void choose_repair(const fifteen_board *board, const struct position *position,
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
    set_repair(ruling, board->tiles[chosen], board->tiles[partner]);
}

static void explain_parity(uint32_t swaps, uint32_t steps, struct ruling *ruling)
{
    bool agree = swaps % 2 == steps % 2;
    rule(ruling, agree,
         "The board is %u swap%s from the goal and the blank is %u step%s from home: %s.", swaps,
         swaps == 1 ? "" : "s", steps, steps == 1 ? "" : "s",
         agree ? "the parities agree, which is all that a solution needs"
               : "one is odd and one even, and every move flips both, so they are never both 0");
}

static fifteen_status decide_by_parity(const fifteen_board *board, const fifteen_board *goal,
                                       struct ruling *ruling)
{
    struct position position;
    fifteen_status status = position_create(board, goal, &position);
    if (status != FIFTEEN_OK)
        return status;
    uint32_t swaps;
    if (parity_count_swaps(&position, &swaps) != FIFTEEN_OK) {
        position_free(&position);
        return FAIL_NO_MEMORY(position.context);
    }
    explain_parity(swaps, grid_distance(position.grid, position.blank, position.blank_home),
                   ruling);
    if (!ruling->solvable)
        choose_repair(board, &position, ruling);
    position_free(&position);
    return FIFTEEN_OK;
}

/* Stores a tile that occurs twice, or BLANK if none does. */
static fifteen_status find_colour(const fifteen_board *board, uint32_t *colour)
{
    fifteen_context *context = board_context(board);
    bool *seen = memory_allocate(context, board_highest_tile(board) + 1, sizeof *seen);
    if (!seen)
        return FAIL_NO_MEMORY(context);
    *colour = BLANK;
    for (uint32_t cell = 0; cell < board->puzzle->cell_count && *colour == BLANK; cell++) {
        *colour = seen[board->tiles[cell]] ? board->tiles[cell] : BLANK;
        seen[board->tiles[cell]] = true;
    }
    memory_free(context, seen);
    return FIFTEEN_OK;
}

/* 2x2 is a ring, where tiles keep their cyclic order, yet it needs no case of its own: three tiles
 * have two such orders, which parity tells apart, and only one if two are alike or one is gone. */
static fifteen_status decide_with_room(const fifteen_board *board, const fifteen_board *goal,
                                       struct ruling *ruling)
{
    uint32_t colour;
    fifteen_status status = find_colour(board, &colour);
    if (status != FIFTEEN_OK)
        return status;
    if (colour == BLANK)
        return decide_by_parity(board, goal, ruling);
    rule(ruling, true,
         "Two tiles numbered %u can trade places unseen, so every arrangement can be reached.",
         colour);
    return FIFTEEN_OK;
}

fifteen_status reach_decide(const fifteen_board *board, const fifteen_board *goal,
                            struct ruling *ruling)
{
    *ruling = (struct ruling){0};
    struct grid grid = board->puzzle->grid;
    uint32_t blanks = board_count_blanks(board);
    if (fifteen_board_equal(board, goal))
        rule(ruling, true, "The board is already at the goal.");
    else if (blanks == 0)
        decide_by_order(board, goal, "With no blank nothing can move", ruling);
    else if (grid.width == 1 || grid.height == 1)
        decide_by_order(board, goal, "Tiles in a single line cannot pass each other", ruling);
    else if (blanks > 1)
        rule(ruling, true, "With %u blanks, every arrangement can be reached.", blanks);
    else
        return decide_with_room(board, goal, ruling);
    return FIFTEEN_OK;
}
