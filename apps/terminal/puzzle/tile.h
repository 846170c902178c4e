/* One tile or blank, at any size and on any terminal. */
#ifndef FIFTEEN_TERMINAL_PUZZLE_TILE_H
#define FIFTEEN_TERMINAL_PUZZLE_TILE_H

#include "paint.h"

void tile_paint(struct area area, const char *label, int hue, bool is_home, bool is_on_graph);

/* A blank needs an outline where a gap need not be a cell. Of several, one is the chosen one. */
void tile_paint_blank(struct area area, bool is_outlined, bool is_chosen);

#endif
