/* Decides whether a board is a grid problem or a graph problem, and prepares it for search. */
#include "model/problem.h"

#include "base/context.h"
#include "model/board.h"

fifteen_status problem_kind_of(const fifteen_board *board, enum problem_kind *kind)
{
    uint32_t repeated = BLANK;
    bool takes_directions = board_takes_directions(board);
    fifteen_status status =
        takes_directions ? board_find_identical_tile(board, &repeated) : FIFTEEN_OK;
    *kind = takes_directions && repeated == BLANK ? PROBLEM_GRID : PROBLEM_GRAPH;
    return status;
}

fifteen_status problem_create(struct problem *problem, const fifteen_board *board,
                              const fifteen_board *goal, fifteen_metric metric)
{
    fifteen_context *context = board_context(board);
    *problem = (struct problem){
        .context = context, .metric = metric, .cells = board->puzzle->cell_count, .board = board};
    if ((unsigned)metric > FIFTEEN_METRIC_MTM)
        return FAIL(context, FIFTEEN_BAD_INPUT, "there is no metric number %d", (int)metric);
    fifteen_status status = problem_kind_of(board, &problem->kind);
    if (status == FIFTEEN_OK && !problem_has_metric(problem->kind, metric))
        return FAIL(context, FIFTEEN_UNSUPPORTED,
                    "a search in the metric mtm needs a flat grid with one blank and distinct "
                    "tiles; use stm");
    if (status == FIFTEEN_OK)
        status = goal_resolve(board, &goal, &problem->default_goal);
    if (status != FIFTEEN_OK)
        return status;
    if (problem->kind == PROBLEM_GRAPH)
        return graph_problem_of(board, goal, &problem->graph);
    status = grid_problem_create(board, goal, &problem->grid);
    fifteen_board_free(problem->default_goal);
    problem->default_goal = NULL;
    return status;
}

void problem_free(struct problem *problem)
{
    if (problem->kind == PROBLEM_GRAPH)
        state_space_free(&problem->space);
    if (problem->canonical.home)
        grid_problem_free(&problem->canonical);
    if (problem->grid.home)
        grid_problem_free(&problem->grid);
    fifteen_board_free(problem->default_goal);
    problem->default_goal = NULL;
}

bool problem_prepare_search(struct problem *problem)
{
    if (problem->kind == PROBLEM_GRAPH)
        return !problem_can_be_searched(problem) ||
               state_space_create(&problem->space, &problem->graph);
    problem->orientation = orientation_canonical(problem->grid.grid, problem->grid.blank_home);
    return orientation_problem(problem->orientation, &problem->grid, &problem->canonical);
}

bool problem_of_grid(struct problem *problem, const struct grid_problem *grid,
                     fifteen_metric metric)
{
    *problem = (struct problem){.context = grid->context,
                                .kind = PROBLEM_GRID,
                                .metric = metric,
                                .cells = grid_cells(grid->grid)};
    return grid_problem_copy(grid, &problem->grid) && problem_prepare_search(problem);
}

bool problem_of_graph(struct problem *problem, const struct graph_problem *graph)
{
    *problem = (struct problem){.context = graph->context,
                                .kind = PROBLEM_GRAPH,
                                .cells = graph->graph->cells,
                                .graph = *graph};
    return problem_prepare_search(problem);
}

uint64_t problem_bytes(const struct problem *problem)
{
    uint64_t distances = (uint64_t)problem->space.cells * problem->space.cells;
    return 2 * sizeof(uint32_t) * problem->cells + sizeof(uint16_t) * distances;
}

fifteen_moves problem_moves_from_slides(const struct problem *problem, fifteen_moves *slides)
{
    if (problem->board)
        return moves_from_slides(problem->board, slides);
    fifteen_moves moves = *slides;
    *slides = (fifteen_moves){.context = problem->context};
    return moves;
}
