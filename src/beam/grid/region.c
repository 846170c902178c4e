#include "beam/grid/region.h"

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t most(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

struct grid_box box_of_cell(struct grid grid, uint32_t cell)
{
    uint32_t x = cell % grid.width;
    uint32_t y = cell / grid.width;
    return (struct grid_box){x, y, x + 1, y + 1};
}

struct grid_box box_with_cell(struct grid_box box, struct grid grid, uint32_t cell)
{
    struct grid_box other = box_of_cell(grid, cell);
    return (struct grid_box){least(box.left, other.left), least(box.top, other.top),
                             most(box.right, other.right), most(box.bottom, other.bottom)};
}

struct grid_box box_widened(struct grid_box box, struct grid grid, uint32_t margin)
{
    return (struct grid_box){box.left - least(box.left, margin), box.top - least(box.top, margin),
                             least(box.right + margin, grid.width),
                             least(box.bottom + margin, grid.height)};
}

struct grid_box region_unsolved(const struct grid_problem *problem)
{
    struct grid_box box = box_of_cell(problem->grid, problem->blank);
    for (uint32_t cell = 0; cell < grid_cells(problem->grid); cell++)
        if (problem->home[cell] != cell)
            box = box_with_cell(box, problem->grid, cell);
    return box;
}

static uint32_t cell_within(struct grid_box box, struct grid grid, uint32_t cell)
{
    return (cell / grid.width - box.top) * box_grid(box).width + cell % grid.width - box.left;
}

void region_crop(struct grid_problem *problem, struct grid_box box)
{
    struct grid grid = problem->grid;
    uint32_t *next = problem->home;
    for (uint32_t y = box.top; y < box.bottom; y++)
        for (uint32_t x = box.left; x < box.right; x++)
            *next++ = cell_within(box, grid, problem->home[y * grid.width + x]);
    problem->grid = box_grid(box);
    problem->blank = cell_within(box, grid, problem->blank);
    problem->blank_home = cell_within(box, grid, problem->blank_home);
}

bool region_inverse(const struct grid_problem *problem, struct grid_problem *inverse)
{
    if (!grid_problem_copy(problem, inverse))
        return false;
    for (uint32_t cell = 0; cell < grid_cells(problem->grid); cell++)
        inverse->home[problem->home[cell]] = cell;
    inverse->blank = problem->blank_home;
    inverse->blank_home = problem->blank;
    return true;
}

void region_play(struct grid_problem *problem, const uint8_t *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        grid_problem_step(problem, steps[i]);
}
