/* Candidates come from the generator and the height alone, and all that is asked of the solver is a
 * length. So tables, threads and the clock decide how soon a board is found, but never which. */
#include "scramble/climb.h"

#include "base/context.h"
#include "base/memory.h"
#include "scramble/climber.h"

#include <fifteen/solve.h>

enum {
    MOST_CELLS_TO_SOLVE_FIRST = 16,
    MOST_DEAD_ENDS = 1 << 18,
    /* The odds for gaining height rise by 1 after so many times the distance in moves, */
    DISTANCES_PER_STAGE = 4,
    STAGES = 12, /* up to this. */
};

/* Takes back a few moves, or many once in a while when the dead ends keep coming: at most the
 * greatest power of two that divides their number. Returns the new length. */
static uint32_t retreat(struct climber *climber, const struct stride *path, uint32_t length,
                        uint32_t dead_ends)
{
    uint32_t most = dead_ends & (0U - dead_ends);
    for (uint32_t back = 1 + random_below(climber->random, most); back > 0 && length > 0; back--)
        climber_undo(climber, path[--length]);
    if (length == 0)
        climber->last = (struct stride){0}; /* The goal's only move must not be ruled out. */
    return length;
}

/* A board that is reached by `distance` moves that all gain height needs exactly that many. */
static bool ascend(struct climber *climber, uint32_t distance)
{
    const fifteen_context *context = board_context(climber->goal);
    struct stride *path = memory_allocate(context, distance, sizeof *path);
    if (!path)
        climber->status = FIFTEEN_NO_MEMORY;
    uint32_t length = 0;
    uint32_t longest = 0;
    uint32_t dead_ends = 0; /* Since the path was last longer than ever. */
    while (path && length < distance && dead_ends < MOST_DEAD_ENDS &&
           climber->status == FIFTEEN_OK) {
        if (climber_ascend(climber))
            path[length++] = climber->last;
        else
            length = retreat(climber, path, length, ++dead_ends);
        dead_ends = length > longest ? 0 : dead_ends;
        longest = length > longest ? length : longest;
    }
    memory_free(context, path);
    return length == distance;
}

/* Wanders from the goal, ever more steeply, to a height. The number of moves is odd if the distance
 * is, as on most puzzles nothing else could be right. */
static void wander_to(struct climber *climber, uint32_t height, uint32_t distance)
{
    uint32_t stage = DISTANCES_PER_STAGE * distance;
    climber_restart(climber);
    for (uint32_t moves = 0; climber->status == FIFTEEN_OK; moves++) {
        if ((climber->height >= height || moves >= STAGES * stage) && moves % 2 == distance % 2)
            return;
        climber_wander(climber, 1 + moves / stage);
    }
}

static fifteen_status solve(const struct climber *climber, uint32_t *length)
{
    fifteen_limits limits = climber->budget->limits;
    limits.struct_size = sizeof limits;
    limits.seconds = budget_remaining(climber->budget);
    if (climber->status != FIFTEEN_OK || limits.seconds <= 0)
        return budget_set_error(
            climber->budget, climber->status != FIFTEEN_OK ? climber->status : FIFTEEN_TIME_LIMIT);
    fifteen_solve_options options = {.struct_size = sizeof options, .optimal = true};
    fifteen_solution *solution;
    fifteen_status status =
        fifteen_solve(climber->board, climber->goal, &options, &limits, &solution);
    if (status == FIFTEEN_OK)
        *length =
            (uint32_t)fifteen_moves_length(fifteen_solution_moves(solution, 0), FIFTEEN_METRIC_STM);
    fifteen_solution_free(solution);
    return status;
}

/* Plays as many moves as the board is short by, which cannot overshoot, for as long as that helps.
 */
static fifteen_status top_up(struct climber *climber, uint32_t distance, uint32_t *length)
{
    fifteen_status status = FIFTEEN_OK;
    for (uint32_t before = 0; status == FIFTEEN_OK && before < *length && *length < distance;) {
        before = *length;
        for (uint32_t moves = before; moves < distance && climber->status == FIFTEEN_OK; moves++)
            climber_wander(climber, 2);
        status = solve(climber, length);
    }
    return status;
}

/* Each miss moves the height that is aimed at by half the error. It starts low, because boards that
 * are too far away are the dearest to solve. */
static fifteen_status aim(struct climber *climber, uint32_t distance)
{
    for (uint32_t height = (distance + 1) / 2;;) {
        uint32_t length = 0;
        wander_to(climber, height, distance);
        fifteen_status status = solve(climber, &length);
        uint32_t shift = (gap_between(length, distance) + 1) / 2;
        if (length < distance)
            height = height + shift < distance ? height + shift : distance;
        else
            height = height > shift ? height - shift : 1;
        if (status == FIFTEEN_OK)
            status = top_up(climber, distance, &length);
        if (status != FIFTEEN_OK || length == distance)
            return status;
    }
}

fifteen_status climb_to_distance(const fifteen_board *goal, uint32_t distance,
                                 struct random *random, const struct budget *budget,
                                 fifteen_board *board)
{
    struct climber climber = {.goal = goal, .budget = budget, .random = random, .board = board};
    fifteen_status status = puzzle_graph(goal->puzzle, &climber.graph);
    if (status != FIFTEEN_OK)
        return status;
    /* Where solving is quick, it gives boards that are more like others at their distance. */
    bool solve_first =
        board_takes_directions(goal) && goal->puzzle->cell_count <= MOST_CELLS_TO_SOLVE_FIRST;
    if (!climber_start(&climber))
        status = FAIL_NO_MEMORY(budget->context);
    else if (solve_first || !ascend(&climber, distance))
        status = aim(&climber, distance);
    else
        status = budget_set_error(budget, climber.status);
    climber_free(&climber);
    return status;
}
