/* Lines and cycles, where tiles keep their order and only have to roll into place. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_TRACK_H
#define FIFTEEN_CONSTRUCT_GRAPH_TRACK_H

#include "construct/graph/yard.h"

/* Makes the cells, which are listed in order and include a blank, match the goal in the fewest
 * moves. Returns false, with no move made, if the order of the tiles forbids it. */
bool track_roll(struct yard *yard, const uint32_t *cells, uint32_t length, bool closed);

#endif
