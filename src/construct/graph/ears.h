/* Grows a zone from a shortest cycle by short ears, breadth first. Filled in the opposite order,
 * the cells that are left stay compact, and their tiles can still pass each other. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_EARS_H
#define FIFTEEN_CONSTRUCT_GRAPH_EARS_H

#include "construct/graph/yard.h"

/* Plans the open cells, which are listed and include one with three open neighbours, and sets their
 * stems. order[0] is in no ear. Unless the cells form a tree, the first ear completes the cycle,
 * and the second begins at order[0] too. Only with `loops` may a later ear end where it begins. An
 * ear of several cells has no edges to earlier cells but the two at its ends. The plan is void if
 * the yard has stopped. */
void ears_plan(struct yard *yard, const uint32_t *cells, uint32_t count, bool loops);

#endif
