/* Where a puzzle's cells go on the screen: as large as will fit, or else small and scrolled. */
#ifndef FIFTEEN_TERMINAL_PUZZLE_GEOMETRY_H
#define FIFTEEN_TERMINAL_PUZZLE_GEOMETRY_H

#include "paint.h"

#include <fifteen/drawing.h>

struct geometry {
    fifteen_drawing *drawing;
    uint32_t cells;
    int label_width;
    int layer_width; /* In tiles; 0 unless there are several layers. */
    int layer_height;

    /* The rest is in characters, and set by geometry_fit(). */
    struct area window;
    int width; /* The size of the whole picture, which may exceed the window's. */
    int height;
    int tile_width;
    int tile_height;
    double unit_x; /* Characters for each unit of the drawing. */
    double unit_y;
    int scroll_x;
    int scroll_y;
};

/* Chooses the size of the tiles. Returns whether the whole picture fits in the window. */
bool geometry_fit(struct geometry *geometry, struct area window);

/* Scrolls, but never past the picture's edge. After geometry_fit(), scroll by 0 to clamp the
 * offset. */
void geometry_scroll(struct geometry *geometry, int across, int down);
/* Scrolls, if need be, to show a cell and those around it. */
void geometry_reveal(struct geometry *geometry, uint32_t cell);

struct area geometry_tile(const struct geometry *geometry, uint32_t cell);
/* Returns whether there is a cell at that place on the screen, and stores it. */
bool geometry_find(const struct geometry *geometry, int x, int y, uint32_t *cell);

#endif
