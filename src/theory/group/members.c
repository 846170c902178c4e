/* The permutations in a group: testing one, and listing the generators or all of them. */
#include "theory/group/group.h"

#include "algebra/elements.h"
#include "base/memory.h"
#include "model/board.h"
#include "theory/rule.h"

/* Stores the board that a permutation makes of the goal, and returns false if it moves a point that
 * is no tile. `homes` has a zero for each point. */
static bool permute_goal(const fifteen_board *goal, const fifteen_permutation *permutation,
                         uint32_t *homes, uint32_t *tiles)
{
    for (uint32_t cell = 0; cell < goal->puzzle->cell_count; cell++) {
        tiles[cell] = goal->tiles[cell];
        if (tiles[cell] != BLANK && tiles[cell] <= permutation->degree)
            homes[tiles[cell] - 1] = cell + 1;
    }
    for (size_t i = 0; i < permutation->cycles.length; i++) {
        uint32_t point = permutation->cycles.points[i];
        if (homes[permutation->images[point]] == 0)
            return false;
        tiles[homes[permutation->images[point]] - 1] = point + 1;
    }
    return true;
}

static fifteen_status goal_contains(const fifteen_board *goal,
                                    const fifteen_permutation *permutation, bool *contains)
{
    uint32_t cells = goal->puzzle->cell_count;
    uint32_t *tiles =
        memory_allocate(board_context(goal), (size_t)cells + permutation->degree, sizeof *tiles);
    struct graph_problem problem;
    fifteen_status status = tiles ? graph_problem_of(goal, goal, &problem) : FIFTEEN_NO_MEMORY;
    if (status == FIFTEEN_OK && permute_goal(goal, permutation, tiles + cells, tiles)) {
        problem.tiles = tiles;
        status = rule_decide(&problem, contains);
    }
    memory_free(board_context(goal), tiles);
    return status;
}

fifteen_status fifteen_group_contains(const fifteen_group *group,
                                      const fifteen_permutation *permutation, bool *contains)
{
    *contains = false;
    fifteen_status status = group->goal ? goal_contains(group->goal, permutation, contains)
                                        : span_contains(&group->span, permutation, contains);
    return status == FIFTEEN_OK ? status : FAIL_NO_MEMORY(group->context);
}

size_t fifteen_group_generator_count(const fifteen_group *group)
{
    return group->generators.trip_count + group->generators.turn_count;
}

fifteen_status group_generator_board(const fifteen_group *group, size_t index,
                                     fifteen_board **board)
{
    *board = NULL;
    if (index >= fifteen_group_generator_count(group))
        return FAIL(group->context, FIFTEEN_BAD_INPUT, "there is no generator at index %zu", index);
    fifteen_status status = fifteen_board_copy(group->goal, board);
    if (status == FIFTEEN_OK && !generators_apply(&group->generators, index, *board))
        return FAIL_NO_MEMORY(group->context);
    return status;
}

fifteen_status fifteen_group_generator(const fifteen_group *group, size_t index,
                                       fifteen_permutation **generator)
{
    *generator = NULL;
    fifteen_board *board;
    fifteen_status status = group_generator_board(group, index, &board);
    uint32_t degree = status == FIFTEEN_OK ? board_highest_tile(board) : 0;
    uint32_t *images = memory_allocate(group->context, degree, sizeof *images);
    if (status == FIFTEEN_OK && !images)
        status = FAIL_NO_MEMORY(group->context);
    if (status == FIFTEEN_OK) {
        images_set_identity(images, degree);
        for (uint32_t cell = 0; cell < board->puzzle->cell_count; cell++)
            if (board->tiles[cell] != BLANK)
                images[board->tiles[cell] - 1] = group->goal->tiles[cell] - 1;
        status = permutation_create(group->context, images, degree, generator);
    }
    memory_free(group->context, images);
    fifteen_board_free(board);
    return status;
}

/* The same group, made again from its generators. */
static fifteen_status regenerate(const fifteen_group *group, fifteen_group **generated)
{
    size_t count = fifteen_group_generator_count(group);
    fifteen_permutation **generators = memory_allocate(group->context, count, sizeof(void *));
    if (!generators)
        return FAIL_NO_MEMORY(group->context);
    fifteen_status status = FIFTEEN_OK;
    for (size_t i = 0; i < count && status == FIFTEEN_OK; i++)
        status = fifteen_group_generator(group, i, &generators[i]);
    if (status == FIFTEEN_OK)
        status = fifteen_group_from_generators(
            group->context, (const fifteen_permutation *const *)generators, count, NULL, generated);
    for (size_t i = 0; i < count; i++)
        fifteen_permutation_free(generators[i]);
    memory_free(group->context, generators);
    return status;
}

fifteen_status fifteen_group_elements(const fifteen_group *group, fifteen_element_function visit,
                                      void *user)
{
    uint32_t degree =
        group->goal ? board_highest_tile(group->goal) : group->span.action.outer_degree;
    fifteen_status status = elements_check(group->context, group->order_log, degree);
    fifteen_group *generated = NULL;
    if (status == FIFTEEN_OK && group->goal)
        status = regenerate(group, &generated);
    if (status == FIFTEEN_OK)
        status = elements_visit(group->context, generated ? &generated->span : &group->span, visit,
                                user);
    fifteen_group_free(generated);
    return status;
}
