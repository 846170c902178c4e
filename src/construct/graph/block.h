/* A block with one blank, other than a bridge or a cycle. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_BLOCK_H
#define FIFTEEN_CONSTRUCT_GRAPH_BLOCK_H

#include "construct/graph/yard.h"

/* The cells are open, hold the blank of both board and goal, and pass the rule. */
void block_solve(struct yard *yard, const uint32_t *cells, uint32_t count);

#endif
