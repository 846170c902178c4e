/* Tries every walk of the one blank over a few open cycles, those that pass fewest forks first. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_WALKS_H
#define FIFTEEN_CONSTRUCT_GRAPH_WALKS_H

#include "construct/graph/yard.h"

typedef bool (*walk_test)(const struct yard *yard, const void *user);

/* Plays a walk from one cell to another that passes the test, and adds it to `walk`. There must be
 * a short one, since the time is exponential. Stops the yard if memory runs out. */
void walks_find(struct yard *yard, uint32_t from, uint32_t to, walk_test test, const void *user,
                fifteen_moves *walk);

#endif
