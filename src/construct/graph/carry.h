/* Takes one tile to one cell, whatever that does to the other tiles on open cells. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_CARRY_H
#define FIFTEEN_CONSTRUCT_GRAPH_CARRY_H

#include "construct/graph/yard.h"

/* The open cells must be 2-connected with a blank, or one room with no stuck tile, or hold no other
 * tile. Every bridge among them must be some cell's stem, unless it leads to a dead end.
 * Both return false if no open cell has such a tile. */
bool carry_nearest(struct yard *yard, uint32_t tile, uint32_t target);
bool carry_named(struct yard *yard, uint32_t name, uint32_t target);

#endif
