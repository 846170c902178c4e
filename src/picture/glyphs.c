#include "picture/glyphs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STROKES = 6, DEGREES_PER_SEGMENT = 15 };

/* On a grid 60 wide and 100 high, with y down. A line runs from (x, y) to (u, v). An arc has its
 * centre at (x, y) and radii u and v, and its angles are in degrees, anticlockwise from the east.
 */
struct stroke {
    enum { NONE, LINE, ARC } kind;
    int x, y, u, v, start, end;
};

/* clang-format off */
#define L(x, y, u, v) {LINE, x, y, u, v, 0, 0}
#define A(x, y, u, v, start, end) {ARC, x, y, u, v, start, end}

static const char characters[] = "0123456789BR";
static const struct stroke glyphs[][MAX_STROKES] = {
    {A(30, 38, 31, 38, 0, 180), L(-1, 38, -1, 62), A(30, 62, 31, 38, 180, 360), L(61, 62, 61, 38)},
    {L(10, 20, 38, 0), L(38, 0, 38, 100)},
    {A(30, 28, 28, 28, 165, -40), L(51, 46, 2, 100), L(2, 100, 60, 100)},
    {A(29, 24, 27, 24, 155, -90), L(23, 48, 29, 48), A(29, 74, 31, 26, 90, -155)},
    {L(46, 100, 46, 0), L(46, 0, -2, 72), L(-2, 72, 63, 72)},
    {L(54, 0, 10, 0), L(10, 0, 6, 46), A(29, 68, 31, 32, 137, -150)},
    {A(30, 69, 31, 31, 0, 360), A(42, 66, 43, 66, 183, 78)},
    {L(0, 0, 60, 0), L(60, 0, 20, 100)},
    {A(30, 23, 26, 23, 0, 360), A(30, 73, 31, 27, 0, 360)},
    {A(30, 31, 31, 31, 0, 360), A(18, 34, 43, 66, 3, -102)},
    {L(2, 0, 2, 100), L(2, 0, 32, 0), A(32, 24, 24, 24, 90, -90), L(2, 48, 35, 48),
     A(35, 74, 27, 26, 90, -90), L(35, 100, 2, 100)},
    {L(2, 0, 2, 100), L(2, 0, 32, 0), A(32, 27, 27, 27, 90, -90), L(2, 54, 32, 54),
     L(32, 54, 60, 100)},
};
/* clang-format on */

static fifteen_place point_along(const struct stroke *stroke, double share)
{
    if (stroke->kind == LINE)
        return (fifteen_place){stroke->x + share * (stroke->u - stroke->x),
                               stroke->y + share * (stroke->v - stroke->y)};
    double angle = (stroke->start + share * (stroke->end - stroke->start)) * M_PI / 180;
    return (fifteen_place){stroke->x + stroke->u * cos(angle), stroke->y - stroke->v * sin(angle)};
}

size_t glyph_trace(char character, fifteen_place centre, double height,
                   struct segment segments[MAX_GLYPH_SEGMENTS])
{
    const char *found = character ? strchr(characters, character) : NULL;
    double scale = height * (1 - GLYPH_PEN) / 100;
    size_t count = 0;
    for (size_t i = 0; found && i < MAX_STROKES; i++) {
        const struct stroke *stroke = &glyphs[found - characters][i];
        int pieces = 1 + abs(stroke->end - stroke->start) / DEGREES_PER_SEGMENT;
        fifteen_place last = centre;
        for (int piece = 0; stroke->kind != NONE && piece <= pieces; piece++) {
            fifteen_place at = point_along(stroke, (double)piece / pieces);
            at = (fifteen_place){centre.x + (at.x - 30) * scale, centre.y + (at.y - 50) * scale};
            if (piece > 0)
                segments[count++] = (struct segment){last, at};
            last = at;
        }
    }
    return count;
}
