/* The moves from one row of a numbering. */
#ifndef FIFTEEN_BFS_CENSUS_LINKS_H
#define FIFTEEN_BFS_CENSUS_LINKS_H

#include "bfs/census/numbering.h"

struct link {
    uint64_t row;   /* Where the move leads. */
    uint8_t symbol; /* Of the tile that slides. */
    uint32_t from;  /* Its place among the tiles with that symbol, before and after. */
    uint32_t to;
};

struct links {
    const struct numbering *numbering;
    uint64_t row;
    uint8_t symbols[MAX_CENSUS_CELLS];
    uint32_t stocks[MAX_CENSUS_CELLS]; /* Before each cell. */
    uint16_t places[MAX_CENSUS_CELLS]; /* How many earlier cells have each one's symbol. */
    uint32_t cell;
    uint32_t edge;
};

void links_start(struct links *links, const struct numbering *numbering, uint64_t row);
/* Gives each move in turn, then false, and then starts again. */
bool links_next(struct links *links, struct link *link);

#endif
