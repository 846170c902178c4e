/* Keeping the blanks from drifting into a corner.
 *
 * Tiles near the rim mostly want to go inward, which draws the blanks outward, and there they stay.
 * A field on the blanks' cells whose slopes best match the tiles' wishes cancels that, and leaves
 * the wishes that a blank can grant by going round in a loop. */
#ifndef FIFTEEN_BEAM_GRAPH_DRIFT_H
#define FIFTEEN_BEAM_GRAPH_DRIFT_H

#include "beam/graph/level.h"

/* Brings the tariff's field nearer to the least-squares fit for this node's board. */
void drift_fit(struct tariff *tariff, const struct node *node, unsigned sweeps);

#endif
