/* Filling the top row of a frame, which may be any side of what is left of the board. The frame
 * must be at least 2 wide and 3 high, and hold the blank and the tiles to be placed. */
#ifndef FIFTEEN_CONSTRUCT_GRID_LINE_H
#define FIFTEEN_CONSTRUCT_GRID_LINE_H

#include "construct/grid/slider.h"

/* Carries a tile to the row's first unlocked cell, which must not be its last, and locks it. */
void line_place_tile(struct slider *slider, struct point tile, struct point cell);

/* Brings home and locks all of the row but its last two tiles. */
void line_place_start(struct slider *slider, struct frame frame);

/* Puts two tiles on the last two cells of the row, in that order, and locks them. The rest of the
 * row must be locked. Returns true if they met in the wrong order and had to be exchanged. */
bool line_place_pair(struct slider *slider, struct frame frame, struct point first,
                     struct point second);

/* The same for the two tiles that belong there. */
bool line_place_end(struct slider *slider, struct frame frame);

#endif
