#include "heuristics/mtm/lines.h"

/* Every line that does not hold the blank, of the axis that the last move did not lead into. */
static size_t next_lines(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    struct grid grid = kernel->problem->canonical.grid;
    uint32_t blank = kernel->problem->canonical.blank;
    unsigned holding[AXES] = {line_through(grid, blank, AXIS_COLUMNS),
                              line_through(grid, blank, AXIS_ROWS)};
    for (size_t i = 0; i < length; i++)
        holding[line_axis(grid, path[i])] = path[i];
    size_t count = 0;
    for (unsigned line = 0; line < grid.width + grid.height; line++) {
        enum axis axis = line_axis(grid, line);
        if (line != holding[axis] && (length == 0 || axis != line_axis(grid, path[length - 1])))
            steps[count++] = (uint8_t)line;
    }
    return count;
}

static fifteen_moves moves_of_lines(const struct kernel *kernel, const uint8_t *steps, size_t count)
{
    struct grid grid = kernel->problem->canonical.grid;
    uint32_t blank = kernel->problem->canonical.blank;
    fifteen_moves moves = {.context = kernel->problem->context};
    for (size_t i = 0; i < count; i++) {
        enum direction heading = line_heading(grid, blank, steps[i]);
        for (; !line_holds(grid, steps[i], blank); blank = grid_step(grid, blank, heading))
            moves_push(&moves, heading);
    }
    kernel_orient_moves(kernel, &moves);
    return moves;
}

struct kernel kernel_for_lines(const struct problem *problem)
{
    return (struct kernel){
        .problem = problem, .stride = 1, .next_steps = next_lines, .moves_of = moves_of_lines};
}
