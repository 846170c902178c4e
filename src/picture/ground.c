/* What lies under the tiles. */
#include "picture/palette.h"
#include "picture/parts.h"

#include <math.h>

/* How far a tray reaches past its cells. */
static const double rim = 0.11;

/* The large Varikon box is written as a flat list, but drawn in layers of 3 by 3. */
static uint32_t layer_side(const fifteen_picture *picture, uint32_t axis)
{
    const struct sides *sides = &picture->board->puzzle->sides;
    return sides->axes > 1 ? sides->along[axis] : 3;
}

static void draw_trays(const fifteen_picture *picture, struct canvas *canvas)
{
    uint32_t width = layer_side(picture, 0);
    uint32_t height = layer_side(picture, 1);
    for (uint32_t top = 0; top < picture->drawing->height; top += height + 1) {
        for (uint32_t left = 0; left < picture->drawing->width; left += width + 1) {
            fifteen_place centre = {left + width / 2.0, top + height / 2.0};
            canvas->box(canvas, (struct box){centre, width + 2 * rim, height + 2 * rim, 0.25},
                        PALETTE_TRAY);
        }
    }
}

static void draw_stub(struct canvas *canvas, fifteen_place cell, double across, double down)
{
    struct path stub = {2, {cell, place_moved(cell, 0.8 * across, 0.8 * down)}};
    canvas->stroke(canvas, &stub, 0.1, PALETTE_EDGE);
}

/* Opposite sides get a pair of stubs, and opposite corners a line round the tray. */
static void draw_wrap(const fifteen_picture *picture, struct canvas *canvas, fifteen_place a,
                      fifteen_place b)
{
    long across = lround(b.x - a.x);
    long down = lround(b.y - a.y);
    bool spans_width = across + 1 == (long)layer_side(picture, 0);
    bool spans_height = down + 1 == (long)layer_side(picture, 1);
    if ((spans_width && down == 0) || (spans_height && across == 0)) {
        draw_stub(canvas, a, -(across > 0), -(down > 0));
        draw_stub(canvas, b, across > 0, down > 0);
    } else if (spans_width && spans_height) {
        double right = b.x + 0.85;
        double top = a.y - 0.85;
        struct path around = {5, {a, {a.x, top}, {right, top}, {right, b.y}, b}};
        canvas->stroke(canvas, &around, 0.1, PALETTE_EDGE);
    }
}

/* Of twelve ways out from a cell, the one that is farthest from any of its edges. */
static fifteen_place clearest_way(const fifteen_picture *picture, uint32_t cell)
{
    const struct graph *graph = picture->graph;
    const fifteen_place *places = picture->drawing->places;
    fifteen_place best = {0, -1};
    double least = 1;
    for (int hour = 0; hour < 12; hour++) {
        fifteen_place way = {sin(hour * M_PI / 6), -cos(hour * M_PI / 6)};
        double nearness = -1;
        for (uint32_t i = graph->first[cell]; i < graph->first[cell + 1]; i++) {
            fifteen_place edge =
                place_moved(places[graph->neighbours[i]], -places[cell].x, -places[cell].y);
            nearness = fmax(nearness, (edge.x * way.x + edge.y * way.y) / hypot(edge.x, edge.y));
        }
        if (nearness < least - 1e-6) {
            least = nearness;
            best = way;
        }
    }
    return best;
}

static void number_cells(const fifteen_picture *picture, struct canvas *canvas)
{
    for (uint32_t cell = 0; cell < picture->graph->cells; cell++) {
        fifteen_place way = clearest_way(picture, cell);
        fifteen_place centre = place_moved(picture->drawing->places[cell],
                                           (0.64 + 0.05 * picture->digits) * way.x, 0.68 * way.y);
        struct label label = parts_number(picture, centre, 0.14, cell + 1);
        canvas->label(canvas, &label, PALETTE_FAINT_INK);
    }
}

void parts_ground(const fifteen_picture *picture, struct canvas *canvas)
{
    const fifteen_drawing *drawing = picture->drawing;
    for (size_t i = 0; i < drawing->line_count; i++) {
        fifteen_place a = drawing->places[drawing->lines[2 * i]];
        fifteen_place b = drawing->places[drawing->lines[2 * i + 1]];
        if (drawing->is_lattice)
            draw_wrap(picture, canvas, a, b);
        else
            canvas->stroke(canvas, &(struct path){2, {a, b}}, 0.07, PALETTE_EDGE);
    }
    if (drawing->is_lattice)
        draw_trays(picture, canvas);
    else
        number_cells(picture, canvas);
}
