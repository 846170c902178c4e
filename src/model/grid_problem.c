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

fifteen_status position_create(const fifteen_board *board, const fifteen_board *goal,
                               struct position *position)
{
    fifteen_context *context = board_context(board);
    uint32_t cells = board->puzzle->cell_count;
    uint32_t *home_of = memory_allocate(context, board_highest_tile(goal) + 1, sizeof *home_of);
    *position = (struct position){
        .context = context,
        .grid = board->puzzle->grid,
        .blank = board_find(board, BLANK),
        .blank_home = board_find(goal, BLANK),
        .home = memory_allocate(context, cells, sizeof *position->home),
    };

    fifteen_status status = FIFTEEN_OK;
    if (!home_of || !position->home)
        status = FAIL_NO_MEMORY(context);
    else if (!puzzle_is_grid(board->puzzle))
        status = FAIL(context, FIFTEEN_UNSUPPORTED, "this works only on flat grids, not on %s",
                      board->puzzle->name);
    else if (position->blank == cells || !find_homes(goal, home_of))
        status = FAIL(context, FIFTEEN_UNSUPPORTED,
                      "only a board with one blank and no repeated tiles can be solved");
    for (uint32_t cell = 0; status == FIFTEEN_OK && cell < cells; cell++)
        position->home[cell] = home_of[board->tiles[cell]] - 1;

    memory_free(context, home_of);
    if (status != FIFTEEN_OK)
        position_free(position);
    return status;
}

bool position_copy(const struct position *position, struct position *copy)
{
    *copy = *position;
    copy->home = memory_duplicate(position->context, position->home,
                                  grid_cells(position->grid) * sizeof *position->home);
    return copy->home != NULL;
}

void position_free(struct position *position)
{
    memory_free(position->context, position->home);
    position->home = NULL;
}

uint64_t position_manhattan(const struct position *position)
{
    uint64_t sum = 0;
    for (uint32_t cell = 0; cell < grid_cells(position->grid); cell++)
        if (cell != position->blank)
            sum += grid_distance(position->grid, cell, position->home[cell]);
    return sum;
}
