#include "model/orientation.h"

struct orientation orientation_canonical(struct grid grid, uint32_t blank_home)
{
    return (struct orientation){
        .grid = grid,
        .mirrored = 2 * (blank_home % grid.width) >= grid.width,
        .flipped = 2 * (blank_home / grid.width) >= grid.height,
        .transposed = grid.width > grid.height,
    };
}

struct grid orientation_grid(struct orientation orientation)
{
    return orientation.transposed ? grid_transposed(orientation.grid) : orientation.grid;
}

uint32_t orientation_cell(struct orientation orientation, uint32_t cell)
{
    struct grid grid = orientation.grid;
    uint32_t x = orientation.mirrored ? grid.width - 1 - cell % grid.width : cell % grid.width;
    uint32_t y = orientation.flipped ? grid.height - 1 - cell / grid.width : cell / grid.width;
    return orientation.transposed ? x * grid.height + y : y * grid.width + x;
}

bool orientation_problem(struct orientation orientation, const struct grid_problem *problem,
                         struct grid_problem *canonical)
{
    if (!grid_problem_copy(problem, canonical))
        return false;
    canonical->grid = orientation_grid(orientation);
    canonical->blank = orientation_cell(orientation, problem->blank);
    canonical->blank_home = orientation_cell(orientation, problem->blank_home);
    for (uint32_t cell = 0; cell < grid_cells(orientation.grid); cell++)
        canonical->home[orientation_cell(orientation, cell)] =
            orientation_cell(orientation, problem->home[cell]);
    return true;
}

enum direction orientation_direction_back(struct orientation orientation, enum direction direction)
{
    if (orientation.transposed)
        direction = direction_transposed(direction);
    bool is_reversed =
        direction_is_vertical(direction) ? orientation.flipped : orientation.mirrored;
    return is_reversed ? direction_reversed(direction) : direction;
}
