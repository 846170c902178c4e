#include "model/orientation.h"

struct frame frame_for(struct grid grid, uint32_t blank_home)
{
    return (struct frame){
        .grid = grid,
        .mirrored = 2 * (blank_home % grid.width) >= grid.width,
        .flipped = 2 * (blank_home / grid.width) >= grid.height,
        .transposed = grid.width > grid.height,
    };
}

struct grid frame_grid(struct frame frame)
{
    return frame.transposed ? grid_transposed(frame.grid) : frame.grid;
}

uint32_t frame_cell(struct frame frame, uint32_t cell)
{
    struct grid grid = frame.grid;
    uint32_t x = frame.mirrored ? grid.width - 1 - cell % grid.width : cell % grid.width;
    uint32_t y = frame.flipped ? grid.height - 1 - cell / grid.width : cell / grid.width;
    return frame.transposed ? x * grid.height + y : y * grid.width + x;
}

bool frame_position(struct frame frame, const struct grid_problem *problem,
                    struct grid_problem *turned)
{
    if (!grid_problem_copy(problem, turned))
        return false;
    turned->grid = frame_grid(frame);
    turned->blank = frame_cell(frame, problem->blank);
    turned->blank_home = frame_cell(frame, problem->blank_home);
    for (uint32_t cell = 0; cell < grid_cells(frame.grid); cell++)
        turned->home[frame_cell(frame, cell)] = frame_cell(frame, problem->home[cell]);
    return true;
}

enum direction frame_direction_back(struct frame frame, enum direction direction)
{
    if (frame.transposed)
        direction = direction_transposed(direction);
    bool is_reversed = direction_is_vertical(direction) ? frame.flipped : frame.mirrored;
    return is_reversed ? direction_reversed(direction) : direction;
}
