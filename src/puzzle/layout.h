/* What the general algorithms see: tiles on a graph, and where they should be. Tile 0 is a blank,
 * equal tiles are alike, and the two arrays hold the same tiles. It owns nothing. */
#ifndef FIFTEEN_PUZZLE_LAYOUT_H
#define FIFTEEN_PUZZLE_LAYOUT_H

#include "puzzle/graph.h"

struct layout {
    fifteen_context *context;
    const struct graph *graph;
    const uint32_t *tiles;
    const uint32_t *goal;
};

#endif
