/* A lower bound for boards that are too large for an atlas. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_DISTANCE_BOUND_H
#define FIFTEEN_CONSTRUCT_GRAPH_DISTANCE_BOUND_H

#include "model/graph_problem.h"

/* Sums each tile's distance from the nearest cell where the goal has its like. The board must be
 * solvable. Past a fixed amount of work, each tile that is not at home counts 1. Returns false if
 * memory ran out. */
bool strays_sum_distances(const struct graph_problem *problem, uint64_t *sum);

#endif
