/* The grid16 loop in AVX2, with eight lanes. */
#include "heuristics/grid16/grid16.h"

#ifdef __x86_64__

#include "heuristics/grid16/lanes_avx2.h"

#include "heuristics/grid16/best_first.h"
#include "heuristics/grid16/loop.h"

void grid16_loop_avx2(const struct grid16_kernel *grid16, struct dfs *dfs)
{
    run_loop(grid16, dfs);
}

enum iteration_end grid16_best_first_avx2(const struct grid16_kernel *grid16, struct dfs *dfs)
{
    return run_best_first(grid16, dfs);
}

#endif
