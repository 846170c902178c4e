/* Placing the upper of two rows, where there is no room to go round a tile. */
#ifndef FIFTEEN_CONSTRUCT_GRID_BELT_H
#define FIFTEEN_CONSTRUCT_GRID_BELT_H

#include "construct/grid/slider.h"

enum { BELT_WIDTH = 4 };

/* Brings the first `count` tiles of the top row home in the fewest moves. The frame is 2 high and
 * from 2 to BELT_WIDTH wide, and holds its own tiles and the blank, in a solvable order. */
void belt_place(struct slider *slider, struct frame frame, int32_t count);

#endif
