#include "heuristics/grid16/grid16.h"

#include "heuristics/grid16/lanes_portable.h"

#include "heuristics/grid16/loop.h"

void grid16_loop_portable(const struct grid16_kernel *grid16, struct dfs *dfs)
{
    run_loop(grid16, dfs);
}
