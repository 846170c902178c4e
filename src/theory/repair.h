/* Finds two tiles whose swap makes an unsolvable board solvable. Of several such swaps, it takes
 * one that sends the most tiles home. */
#ifndef FIFTEEN_THEORY_REPAIR_H
#define FIFTEEN_THEORY_REPAIR_H

#include "model/grid_problem.h"
#include "theory/decomposition.h"

/* Stores the cells of the two tiles, for a grid whose sides are both at least 2. */
void repair_find_on_grid(const struct grid_problem *problem, uint32_t cells[2]);

/* The same on any graph, where it stores NOWHERE twice if no one swap is enough. It tries swaps on
 * `parts->start` and undoes them. Takes linear time, or n log n on a cycle. Returns false if memory
 * ran out. */
bool repair_find(struct decomposition *parts, uint32_t cells[2]);

#endif
