#include "puzzle/edges.h"

#include <math.h>
#include <stdlib.h>

/* Lines are made of Braille patterns, which have this many dots to a character. */
enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };

struct dot {
    int x;
    int y;
};

/* From the window's corner. */
static struct dot centre_of(const struct geometry *geometry, uint32_t cell)
{
    struct area tile = geometry_tile(geometry, cell);
    return (struct dot){(2 * (tile.x - geometry->window.x) + tile.width) * DOTS_ACROSS / 2,
                        (2 * (tile.y - geometry->window.y) + tile.height) * DOTS_DOWN / 2};
}

static const char *plain_stroke(int across, int down)
{
    if (abs(across) > 4 * abs(down))
        return "-";
    if (4 * abs(across) > 3 * abs(down))
        return ".";
    if (abs(down) > 3 * abs(across))
        return "|";
    return (across > 0) == (down > 0) ? "\\" : "/";
}

/* `patterns` has the dots so far in each of the window's characters. */
static void paint_line(struct area window, uint8_t *patterns, struct dot from, struct dot to,
                       attr_t style)
{
    static const uint8_t bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    struct area canvas = {0, 0, window.width * DOTS_ACROSS, window.height * DOTS_DOWN};
    int across = to.x - from.x;
    int down = to.y - from.y;
    if (most(from.x, to.x) < 0 || least(from.x, to.x) >= canvas.width || most(from.y, to.y) < 0 ||
        least(from.y, to.y) >= canvas.height)
        return;
    int steps = paint_has_unicode() ? most(abs(across), abs(down))
                                    : most(abs(across) / DOTS_ACROSS, abs(down) / DOTS_DOWN);
    for (int step = 1; step < steps; step++) {
        int x = from.x + (int)lround((double)across * step / steps);
        int y = from.y + (int)lround((double)down * step / steps);
        if (!area_holds(canvas, x, y))
            continue;
        uint8_t *pattern = &patterns[y / DOTS_DOWN * window.width + x / DOTS_ACROSS];
        *pattern |= bits[y % DOTS_DOWN][x % DOTS_ACROSS];
        char braille[] = {(char)0xe2, (char)(0xa0 | *pattern >> 6), (char)(0x80 | (*pattern & 63)),
                          '\0'};
        paint(window.x + x / DOTS_ACROSS, window.y + y / DOTS_DOWN, style,
              paint_has_unicode() ? braille : plain_stroke(across, down));
    }
}

/* `first` is the earlier cell, so it is at the left or the top. */
static void paint_wrap(const struct geometry *geometry, uint32_t first, uint32_t last, attr_t style)
{
    const fifteen_place *places = geometry->drawing->places;
    struct area a = geometry_tile(geometry, first);
    struct area b = geometry_tile(geometry, last);
    bool changes_layer =
        geometry->layer_width > 0 && (places[last].x - places[first].x >= geometry->layer_width ||
                                      places[last].y - places[first].y >= geometry->layer_height);
    if (changes_layer)
        return;
    if (a.x == b.x) {
        paint_centred(a, a.y - 1, style, "↕");
        paint_centred(b, b.y + b.height, style, "↕");
    } else {
        paint(a.x - 2, a.y + (a.height - 1) / 2, style, "↔");
        paint(b.x + b.width + 1, b.y + (b.height - 1) / 2, style, "↔");
    }
}

void edges_paint(const struct geometry *geometry, const uint32_t *tiles)
{
    const fifteen_drawing *drawing = geometry->drawing;
    struct area window = geometry->window;
    if (drawing->line_count == 0 || window.width <= 0 || window.height <= 0)
        return;
    uint8_t *patterns = allocated(calloc((size_t)window.width, (size_t)window.height));
    for (int is_open = 0; is_open <= 1; is_open++) {
        attr_t style = ink(is_open ? INK_ACCENT : INK_FAINT);
        for (size_t i = 0; i < drawing->line_count; i++) {
            uint32_t a = drawing->lines[2 * i];
            uint32_t b = drawing->lines[2 * i + 1];
            if ((tiles[a] == 0 || tiles[b] == 0) != is_open)
                continue;
            if (drawing->is_lattice)
                paint_wrap(geometry, a, b, style);
            else
                paint_line(window, patterns, centre_of(geometry, a), centre_of(geometry, b), style);
        }
    }
    free(patterns);
}
