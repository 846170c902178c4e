/* The digits, and the letters B and R, as the strokes of a round pen. */
#ifndef FIFTEEN_PICTURE_GLYPHS_H
#define FIFTEEN_PICTURE_GLYPHS_H

#include <fifteen/drawing.h>

enum { MAX_GLYPH_SEGMENTS = 64 };

/* As shares of a glyph's height: the pen's width, and the distance from one glyph to the next. */
#define GLYPH_PEN 0.17
#define GLYPH_ADVANCE 0.8

struct segment {
    fifteen_place from;
    fifteen_place to;
};

/* Stores the pen's path for a character, and returns its length: 0 for one that has no glyph. */
size_t glyph_trace(char character, fifteen_place centre, double height,
                   struct segment segments[MAX_GLYPH_SEGMENTS]);

#endif
