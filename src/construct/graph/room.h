/* A room with two blanks or more, where every arrangement can be reached. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_ROOM_H
#define FIFTEEN_CONSTRUCT_GRAPH_ROOM_H

#include "construct/graph/yard.h"

/* The cells are its region, which is open, and holds all the blanks of both board and goal. */
void room_solve(struct yard *yard, const uint32_t *cells, uint32_t count, uint32_t blanks);

#endif
