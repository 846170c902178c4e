/* How a board's score depends on each weight, summed over boards with a sign for each. */
#ifndef FIFTEEN_TOOLS_FIT_GRADIENT_H
#define FIFTEEN_TOOLS_FIT_GRADIENT_H

#include "beam/grid/network.h"
#include "beam/grid/walker.h"

/* For each entry of the network, a signed count of the patches that used it. */
struct tally {
    int16_t cells[KINDS][PATCH_CELLS][CHANNELS];
    int16_t zones[ZONES][CHANNELS];
};

struct gradient {
    float terms[TERMS];
    struct tally responses; /* Patches to which the channel responded. */
    struct tally overflows; /* Patches whose sum came near the top, less those near the bottom. */
};

/* Adds the tile terms and the network's part for one board, and takes off those for the other.
 * `marks` has a zero for each spot, and is left so. */
void gradient_add_difference(struct gradient *gradient, const struct network *network, float scale,
                             const struct walker *added, const struct walker *subtracted,
                             bool *marks);

#endif
