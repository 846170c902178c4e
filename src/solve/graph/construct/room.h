/* A room with two blanks or more, where every arrangement can be reached. */
#ifndef FIFTEEN_SOLVE_GRAPH_CONSTRUCT_ROOM_H
#define FIFTEEN_SOLVE_GRAPH_CONSTRUCT_ROOM_H

#include "solve/graph/construct/yard.h"

/* The cells are its region, which is open, and holds all the blanks of both board and goal. */
void room_solve(struct yard *yard, const uint32_t *cells, uint32_t count, uint32_t blanks);

#endif
