/* The shortest cycle of a block with one blank, which is what remains when its ears are filled. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_CORE_H
#define FIFTEEN_CONSTRUCT_GRAPH_CORE_H

#include "construct/graph/naming.h"

/* Two blocks leave core_solve() too few cells to work with: θ0, and three paths of three edges.
 * Solves the planned block by search if it is one of them, and says whether it was. */
bool core_solve_alone(struct yard *yard);

/* Sorts the cycle and restores the ears. On an even cycle, the names must have the right parity. */
void core_solve(const struct naming *naming);

#endif
