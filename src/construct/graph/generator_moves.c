/* The moves that make a generator of a goal's group. */
#include "base/context.h"
#include "construct/graph/construct.h"
#include "model/board.h"
#include "model/moves.h"
#include "theory/group/group.h"

static fifteen_status construct_moves(const fifteen_board *start, const fifteen_board *end,
                                      struct slides *slides)
{
    struct layout layout;
    fifteen_status status = layout_of(start, end, &layout);
    if (status != FIFTEEN_OK)
        return status;
    status = graph_construct(&layout, NULL, slides);
    if (status == FIFTEEN_UNSUPPORTED)
        return FAIL(layout.context, status, "%s is past the limit for moves with several blanks",
                    start->puzzle->name);
    return status == FIFTEEN_OK ? status : FAIL_NO_MEMORY(layout.context);
}

fifteen_status fifteen_group_generator_moves(const fifteen_group *group, size_t index,
                                             fifteen_moves **moves)
{
    *moves = NULL;
    struct slides slides = {.context = group->context};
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
