/* A picture's insides: what it shows, and how that is laid out. Lengths are in tiles. */
#ifndef FIFTEEN_PICTURE_PICTURE_H
#define FIFTEEN_PICTURE_PICTURE_H

#include "model/board.h"
#include "model/moves.h"
#include "picture/canvas.h"

#include <fifteen/picture.h>

/* What a tile looks like, wherever it is. */
struct look {
    uint32_t colour; /* 0 if the goal has no such tile. */
    uint32_t home;
};

/* The boards are in panels: one, or on a sheet one for each step, in rows. */
struct page {
    uint32_t tile_pixels;
    uint32_t columns;
    double border;  /* Round the panels, and between them. */
    double margin;  /* Round the board in each. */
    double caption; /* Above that margin. */
    double panel_width;
    double panel_height;
    double width;
    double height;
};

struct pixel_size {
    uint32_t width;
    uint32_t height;
};

struct fifteen_picture {
    fifteen_context *context;
    fifteen_picture_options options; /* Without the moves. */
    fifteen_board *board;
    fifteen_drawing *drawing;
    const struct graph *graph; /* Unless the drawing is a lattice. */
    struct look *looks;        /* By tile. */
    uint32_t digits;           /* Of the highest tile. */
    struct slide *slides;
    uint32_t slide_count;
    struct page page;
};

static inline uint32_t picture_panels(const fifteen_picture *picture)
{
    return picture->options.is_sheet ? picture->slide_count + 1 : 1;
}

/* Chooses the page, or refuses a picture with too many pixels. */
fifteen_status picture_lay_out(fifteen_picture *picture);

struct pixel_size picture_size(const fifteen_picture *picture);
struct pixel_size picture_photo_size(const fifteen_picture *picture);

/* Describes the whole picture to a canvas. `has_photo` says whether the canvas was given one. */
fifteen_status picture_compose(const fifteen_picture *picture, bool has_photo,
                               struct canvas *canvas);

#endif
