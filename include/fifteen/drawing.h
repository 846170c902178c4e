/* Where to draw a puzzle's cells, so that every front end shows it alike. */
#ifndef FIFTEEN_DRAWING_H
#define FIFTEEN_DRAWING_H

#include <fifteen/board.h>

FIFTEEN_BEGIN_API

/* A cell's centre. A tile is 1 wide, and y runs down. This struct will never grow. */
typedef struct fifteen_place {
    double x;
    double y;
} fifteen_place;

/* The library owns this struct, and only fifteen_drawing_create() makes one. */
typedef struct fifteen_drawing {
    double width; /* The tiles lie within these, from 0. */
    double height;
    const fifteen_place *places; /* By cell. */
    /* Tiles are squares in rows and columns, and touch their neighbours; a box's layers lie side by
     * side, a tile apart. Otherwise they are discs, joined by lines. */
    bool is_lattice;
    /* Two cells for each edge that needs a line: on a lattice, the edges that wrap round. */
    const uint32_t *lines;
    size_t line_count;
} fifteen_drawing;

/* Places every cell. The same puzzle always gets the same drawing. */
fifteen_status fifteen_drawing_create(const fifteen_puzzle *puzzle, fifteen_drawing **drawing);
void fifteen_drawing_free(fifteen_drawing *drawing);

FIFTEEN_END_API

#endif
