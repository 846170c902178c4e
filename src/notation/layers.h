/* From rows, and the breaks between their layers, to the sides of a box. */
#ifndef FIFTEEN_NOTATION_LAYERS_H
#define FIFTEEN_NOTATION_LAYERS_H

#include "notation/draft.h"

/* Stores all the sides but the width: just a height, if there are no layers. */
fifteen_status layers_find_sides(const struct draft *draft, struct sides *sides);

#endif
