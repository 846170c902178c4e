/* The parts of a board, as shapes on a canvas. */
#ifndef FIFTEEN_PICTURE_PARTS_H
#define FIFTEEN_PICTURE_PARTS_H

#include "picture/picture.h"

/* What lies under the tiles: a tray for each layer, or a graph's edges and the cells' numbers. */
void parts_ground(const fifteen_picture *picture, struct canvas *canvas);
/* A cell with nothing on it. */
void parts_well(const fifteen_picture *picture, struct canvas *canvas, uint32_t cell);
/* A tile, centred on the origin. */
void parts_tile(const fifteen_picture *picture, struct canvas *canvas, uint32_t tile);
/* Marks the move that comes next: over the wells, and under the tiles. */
void parts_cue(const fifteen_picture *picture, struct canvas *canvas, struct slide slide);

/* Whether a slide would cross other tiles, as between layers or round the back of a torus. */
bool parts_is_leap(const fifteen_picture *picture, struct slide slide);
/* A label for a number, which is left empty if it would be too small to read. */
struct label parts_number(const fifteen_picture *picture, fifteen_place centre, double height,
                          uint32_t number);

#endif
