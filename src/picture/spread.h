/* Placing the cells of a graph that has no picture of its own. */
#ifndef FIFTEEN_PICTURE_SPREAD_H
#define FIFTEEN_PICTURE_SPREAD_H

#include "model/graph.h"

#include <fifteen/drawing.h>

enum { MAX_SPREAD_CELLS = 400 };

/* Makes distances on the page follow those in the graph, with no two tiles touching. The places
 * must begin apart. False if memory ran out. */
bool spread_cells(const fifteen_context *context, const struct graph *graph, fifteen_place *places);

#endif
