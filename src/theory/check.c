#include <fifteen/check.h>
#include <fifteen/varikon.h>

#include "base/context.h"
#include "base/memory.h"
#include "model/goal.h"
#include "theory/reach.h"

struct fifteen_verdict {
    fifteen_context *context;
    struct ruling ruling;
    uint32_t other_goals;     /* Bit i stands for fifteen_goal_name(i). */
    const char *other_colour; /* A Varikon box given by its colours has this instead. */
};

static fifteen_status reaches_named_goal(const fifteen_board *board, const char *name,
                                         bool *reaches)
{
    struct ruling ruling = {0};
    fifteen_board *goal;
    fifteen_status status =
        fifteen_goal_create(board->puzzle, name, board_count_blanks(board), &goal);
    if (status == FIFTEEN_OK)
        status = goal_match(board, goal);
    if (status == FIFTEEN_OK)
        status = reach_decide(board, goal, &ruling);
    fifteen_board_free(goal);
    *reaches = ruling.solvable;
    /* A goal with other tiles is merely out of reach. */
    return status == FIFTEEN_BAD_INPUT ? FIFTEEN_OK : status;
}

static fifteen_status judge(const fifteen_board *board, const fifteen_board *goal,
                            fifteen_verdict *verdict)
{
    fifteen_status status = reach_decide(board, goal, &verdict->ruling);
    if (verdict->ruling.solvable)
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
    return verdict->ruling.solvable;
}

const char *fifteen_verdict_reason(const fifteen_verdict *verdict)
{
    return verdict->ruling.reason;
}

bool fifteen_verdict_repair(const fifteen_verdict *verdict, uint32_t tiles[2])
{
    if (verdict->ruling.repair[0] == BLANK)
        return false;
    tiles[0] = verdict->ruling.repair[0];
    tiles[1] = verdict->ruling.repair[1];
    return true;
}

const char *fifteen_verdict_other_goal(const fifteen_verdict *verdict, size_t index)
{
    for (size_t i = 0; fifteen_goal_name(i); i++)
        if (verdict->other_goals >> i & 1 && index-- == 0)
            return fifteen_goal_name(i);
    return index == 0 ? verdict->other_colour : NULL;
}
