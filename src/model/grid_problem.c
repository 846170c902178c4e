#include "model/grid_problem.h"

#include "base/context.h"
#include "base/memory.h"

/* Stores each tile's home, counting from 1, and returns false if a tile has two. */
static bool find_homes(const fifteen_board *goal, uint32_t *home_of)
{
    for (uint32_t cell = 0; cell < goal->puzzle->cell_count; cell++) {
        if (home_of[goal->tiles[cell]])
            return false;
        home_of[goal->tiles[cell]] = cell + 1;
    }
    return true;
}

fifteen_status grid_problem_create(const fifteen_board *board, const fifteen_board *goal,
                                   struct grid_problem *problem)
{
    fifteen_context *context = board_context(board);
    uint32_t cells = board->puzzle->cell_count;
    uint32_t *home_of = memory_allocate(context, board_highest_tile(goal) + 1, sizeof *home_of);
    *problem = (struct grid_problem){
        .context = context,
        .grid = board->puzzle->grid,
        .blank = board_find(board, BLANK),
        .blank_home = board_find(goal, BLANK),
        .home = memory_allocate(context, cells, sizeof *problem->home),
    };

    fifteen_status status = FIFTEEN_OK;
    if (!home_of || !problem->home)
        status = FAIL_NO_MEMORY(context);
    else if (!puzzle_is_grid(board->puzzle))
        status = FAIL(context, FIFTEEN_UNSUPPORTED, "this works only on flat grids, not on %s",
                      board->puzzle->name);
    else if (problem->blank == cells || !find_homes(goal, home_of))
        status = FAIL(context, FIFTEEN_UNSUPPORTED,
                      "only a board with one blank and no repeated tiles can be solved");
    for (uint32_t cell = 0; status == FIFTEEN_OK && cell < cells; cell++)
        problem->home[cell] = home_of[board->tiles[cell]] - 1;

    memory_free(context, home_of);
    if (status != FIFTEEN_OK)
        grid_problem_free(problem);
    return status;
}

bool grid_problem_copy(const struct grid_problem *problem, struct grid_problem *copy)
{
    *copy = *problem;
    copy->home = memory_duplicate(problem->context, problem->home,
                                  grid_cells(problem->grid) * sizeof *problem->home);
    return copy->home != NULL;
}

void grid_problem_free(struct grid_problem *problem)
{
    memory_free(problem->context, problem->home);
    problem->home = NULL;
}

uint64_t grid_problem_manhattan(const struct grid_problem *problem)
{
    uint64_t sum = 0;
    for (uint32_t cell = 0; cell < grid_cells(problem->grid); cell++)
        if (cell != problem->blank)
            sum += grid_distance(problem->grid, cell, problem->home[cell]);
    return sum;
}
