/* The classic kernel, for a grid of any size: Manhattan distance with linear conflicts. */
#ifndef FIFTEEN_HEURISTICS_MANHATTAN_MANHATTAN_H
#define FIFTEEN_HEURISTICS_MANHATTAN_MANHATTAN_H

#include "ida/kernel.h"
#include "model/grid_problem.h"

struct manhattan_kernel {
    struct kernel kernel;
    const struct grid_problem *problem;
    uint32_t *root; /* What each exploration starts from. */
};

/* The position must outlive the kernel. False if memory ran out. */
bool manhattan_prepare(struct manhattan_kernel *manhattan, const struct grid_problem *problem);
void manhattan_free(struct manhattan_kernel *manhattan);

#endif
