/* The colours of a picture, as 0xRRGGBB. */
#ifndef FIFTEEN_PICTURE_PALETTE_H
#define FIFTEEN_PICTURE_PALETTE_H

#include <stdint.h>

enum {
    PALETTE_PAPER = 0xfaf7f1,
    PALETTE_CARD = 0xeee9de,
    PALETTE_INK = 0x1f2633,
    PALETTE_FAINT_INK = 0x5d6573,
    PALETTE_RULE = 0xddd7cb,
    PALETTE_EDGE = 0x9aa1ae,
    PALETTE_TRAY = 0x2b3444,
    PALETTE_WELL = 0x1b212c,
    PALETTE_WHITE = 0xffffff,
    PALETTE_RED = 0xdc4538,
    PALETTE_BLUE = 0x2f6fdb,
};

/* A light colour for each of `count` kinds of tile. */
uint32_t palette_tile(uint32_t kind, uint32_t count);
/* `share` is of the second colour, from 0 to 1. */
uint32_t palette_mix(uint32_t first, uint32_t second, double share);

#endif
