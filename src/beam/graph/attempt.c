#include "beam/graph/attempt.h"

#include "construct/graph/construct.h"
#include "shorten/cycles.h"

#include <string.h>

/* Constructing a slide takes about as long as this. */
enum { NODES_IN_A_SLIDE = 8 };

static void play_from(const uint32_t *tiles, size_t bytes, const struct slide *list, size_t first,
                      size_t end, uint32_t *result)
{
    memcpy(result, tiles, bytes);
    for (size_t i = first; i < end; i++)
        slide_play(list[i], result);
}

static fifteen_status descend(struct attempt *attempt, const struct graph_problem *stretch)
{
    struct state_space space;
    struct descent_plan plan = attempt->plan;
    plan.space = &space;
    fifteen_status status = state_space_create(&space, stretch)
                                ? descent_run(&plan, &attempt->moves, &attempt->nodes)
                                : FIFTEEN_NO_MEMORY;
    /* Count the preparation too, so that a budget of nodes always runs out. */
    attempt->nodes += (uint64_t)stretch->graph->cells * stretch->graph->cells;
    state_space_free(&space);
    return status;
}

static fifteen_status construct_rest(const struct graph_problem *stretch, const uint32_t *reached,
                                     const struct budget *budget, fifteen_moves *moves)
{
    struct graph_problem problem = *stretch;
    problem.tiles = reached;
    fifteen_moves rest = {.context = problem.context};
    fifteen_status status = graph_construct(&problem, budget, &rest);
    moves_append_slides(moves, &rest, 0, rest.length);
    moves_clear(&rest);
    return status;
}

static fifteen_status solve_stretch(struct attempt *attempt, const struct graph_problem *stretch)
{
    fifteen_status status = descend(attempt, stretch);
    if (status != FIFTEEN_OK)
        return status;
    fifteen_moves *moves = &attempt->moves;
    uint32_t reached[MAX_SEARCH_CELLS];
    size_t bytes = stretch->graph->cells * sizeof *reached;
    play_from(stretch->tiles, bytes, moves->slides, 0, moves->length, reached);
    if (memcmp(reached, stretch->goal, bytes) != 0) {
        if (budget_remaining(attempt->plan.budget) < attempt->seconds_to_construct)
            return FIFTEEN_OK;
        status = construct_rest(stretch, reached, attempt->plan.budget, moves);
        attempt->nodes += NODES_IN_A_SLIDE * moves->length;
    }
    if (status == FIFTEEN_UNSUPPORTED)
        return FIFTEEN_OK;
    if (status == FIFTEEN_OK)
        remove_graph_cycles(stretch, moves);
    attempt->has_arrived = status == FIFTEEN_OK && !moves->failed;
    return moves->failed ? FIFTEEN_NO_MEMORY : status;
}

void attempt_run(struct attempt *attempt, const struct graph_problem *problem,
                 const fifteen_moves *solution)
{
    uint32_t first[MAX_SEARCH_CELLS];
    uint32_t last[MAX_SEARCH_CELLS];
    size_t bytes = problem->graph->cells * sizeof *first;
    play_from(problem->tiles, bytes, solution->slides, 0, attempt->first, first);
    play_from(first, bytes, solution->slides, attempt->first, attempt->end, last);
    struct graph_problem stretch = *problem;
    stretch.tiles = attempt->is_backwards ? last : first;
    stretch.goal = attempt->is_backwards ? first : last;

    attempt->moves = (fifteen_moves){.context = problem->context};
    attempt->status = solve_stretch(attempt, &stretch);
    if (attempt->has_arrived && attempt->is_backwards)
        slide_list_invert(attempt->moves.slides, attempt->moves.length);
}
