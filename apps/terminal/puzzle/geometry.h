/* Where a puzzle's cells go on the screen: as large as they fit, or else small and scrolled. */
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
    int width; /* Of the whole picture, which may be more than the window's. */
    int height;
    int tile_width;
    int tile_height;
    double unit_x; /* Of the drawing. */
    double unit_y;
    int scroll_x;
    int scroll_y;
};

/* Gives whether all of the picture is in the window. */
bool geometry_fit(struct geometry *geometry, struct area window);

/* Never past the picture's edge, so scrolling by 0 puts a new fit right. */
void geometry_scroll(struct geometry *geometry, int across, int down);
/* Scrolls, if need be, to show a cell and those around it. */
void geometry_reveal(struct geometry *geometry, uint32_t cell);

struct area geometry_tile(const struct geometry *geometry, uint32_t cell);
/* Gives whether there is a cell at that place on the screen. */
bool geometry_find(const struct geometry *geometry, int x, int y, uint32_t *cell);

#endif
