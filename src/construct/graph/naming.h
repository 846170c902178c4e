/* With one blank, parity may matter, so alike tiles must be told apart. Each tile of the planned
 * block is named after the cell that it is to end on, and may trade names with one like it. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_NAMING_H
#define FIFTEEN_CONSTRUCT_GRAPH_NAMING_H

#include "construct/graph/yard.h"

struct naming {
    struct yard *yard;
    /* The last two alike tiles to be placed, or NOWHERE. They trade names whenever two others do,
     * which keeps the parity. */
    uint32_t twins[2];
};

/* Stops the yard if memory runs out. */
struct naming naming_begin(struct yard *yard);

/* Whether any tile that is like the named one may take its name. */
bool naming_is_free(const struct naming *naming, uint32_t name);

/* Gives the name to the tile on a cell if it may have it, and says whether it does. */
bool naming_claim(const struct naming *naming, uint32_t name, uint32_t cell);

/* Whether it takes an odd number of swaps to send home the names on the first `count` cells of the
 * plan, which must all belong there. */
bool naming_is_odd(struct yard *yard, uint32_t count);

#endif
