/* The moves that make a generator of a goal's group. */
#include "base/context.h"
#include "construct/graph/construct.h"
#include "model/board.h"
#include "model/moves.h"
#include "theory/group/group.h"

static fifteen_status construct_moves(const fifteen_board *start, const fifteen_board *end,
                                      fifteen_moves *slides)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(start, end, &problem);
    if (status != FIFTEEN_OK)
        return status;
    status = graph_construct(&problem, NULL, slides);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(problem.context, status, "%s is past the limit for moves with several blanks",
                    start->puzzle->name);
    return status == FIFTEEN_OK ? status : FAIL_NO_MEMORY(problem.context);
}

fifteen_status fifteen_group_generator_moves(const fifteen_group *group, size_t index,
                                             fifteen_moves **moves)
{
    *moves = NULL;
    fifteen_moves slides = {.context = group->context};
    fifteen_board *end;
    fifteen_status status = group_generator_board(group, index, &end);
    if (status == FIFTEEN_OK && index < group->generators.trip_count)
        generators_walk(&group->generators, index, &slides);
    else if (status == FIFTEEN_OK)
        status = construct_moves(group->goal, end, &slides);
    fifteen_board_free(end);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_moves made = moves_from_slides(group->goal, &slides);
    return moves_hand_over(&made, moves);
}
