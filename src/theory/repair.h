/* The swap of two tiles that makes an unsolvable layout solvable. */
#ifndef FIFTEEN_THEORY_REPAIR_H
#define FIFTEEN_THEORY_REPAIR_H

#include "theory/decomposition.h"

/* Stores the cells of the two tiles, or NOWHERE twice if no one swap is enough. Of several, it
 * takes one that sends the most tiles home. It tries swaps on the start's roster and undoes them.
 * Takes linear time, times a logarithm on a cycle with colours. Returns false if memory ran out. */
bool repair_find(struct decomposition *parts, uint32_t cells[2]);

#endif
