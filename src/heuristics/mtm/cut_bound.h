/* The kernel for the metric mtm that needs no tables, for a grid of any size.
 *
 * A push takes at most one tile across the border between two columns. So there must be as many
 * pushes along rows as there are tiles that have to cross the busiest such border, and likewise
 * along columns; and the two kinds alternate. */
#ifndef FIFTEEN_HEURISTICS_MTM_CUT_BOUND_H
#define FIFTEEN_HEURISTICS_MTM_CUT_BOUND_H

#include "ida/kernel.h"
#include "model/grid_problem.h"

struct cut_bound_kernel {
    struct kernel kernel;
    const struct grid_problem *problem;
    /* For each line, how many tiles must cross between it and the next. */
    uint32_t *crossings;
};

/* The position must outlive the kernel. Its estimate holds on any grid, but it can explore only if
 * lines_fit_steps(). False if memory ran out. */
bool cut_bound_prepare(struct cut_bound_kernel *cut, const struct grid_problem *problem);
void cut_bound_free(struct cut_bound_kernel *cut);

#endif
