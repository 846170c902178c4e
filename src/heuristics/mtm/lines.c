#include "heuristics/mtm/lines.h"

size_t lines_after(struct grid grid, uint32_t blank, const uint8_t *path, size_t length,
                   uint8_t steps[KERNEL_MAX_STEPS])
{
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

void lines_to_moves(struct grid grid, uint32_t blank, const uint8_t *steps, size_t count,
                    fifteen_moves *moves)
{
    for (size_t i = 0; i < count; i++) {
        enum direction heading = line_heading(grid, blank, steps[i]);
        for (; !line_holds(grid, steps[i], blank); blank = grid_step(grid, blank, heading))
            moves_push(moves, heading);
    }
}
