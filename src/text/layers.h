/* From rows, and the breaks between their layers, to the sides of a box. */
#ifndef FIFTEEN_TEXT_LAYERS_H
#define FIFTEEN_TEXT_LAYERS_H

#include "text/draft.h"

/* Takes empty lines for the ends of layers, if they divide the rows evenly into runs of two or
 * more. Rows that make a square, or that something else gives a shape, are left as they are. */
void layers_mark_gaps(struct draft *draft);

/* Stores all the sides but the width: just a height, if there are no layers. */
fifteen_status layers_find_sides(const struct draft *draft, struct sides *sides);

#endif
