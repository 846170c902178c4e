/* Fits the library's drawing of a puzzle to a window of characters. */
#include "puzzle/geometry.h"

#include <math.h>

/* The drawing leaves a gap of one tile between layers. This fraction of the gap is removed. */
static const double layer_squeeze = 0.6;
/* On a graph, the distance between the nearest cells. */
static const double graph_spacing = 1.5;

static double squeezed(const struct geometry *geometry, double x)
{
    return geometry->layer_width > 0 ? x - layer_squeeze * floor(x / (geometry->layer_width + 1))
                                     : x;
}

/* Room for the marks on edges that wrap round, or for the goal's tiles beside a graph's cells. */
static int margin_x(const struct geometry *geometry)
{
    if (!geometry->drawing->is_lattice)
        return geometry->label_width;
    return geometry->drawing->line_count > 0 ? 2 : 0;
}

/* Room for the marks on edges that wrap round, or for the layers' captions. */
static int margin_y(const struct geometry *geometry)
{
    return geometry->drawing->is_lattice &&
           (geometry->drawing->line_count > 0 || geometry->layer_width > 0);
}

static bool measure(struct geometry *geometry)
{
    const fifteen_drawing *drawing = geometry->drawing;
    geometry->width = (int)lround(squeezed(geometry, drawing->width - 1) * geometry->unit_x) +
                      geometry->tile_width + 2 * margin_x(geometry);
    geometry->height = (int)lround((drawing->height - 1) * geometry->unit_y) +
                       geometry->tile_height + margin_y(geometry) * (1 + (drawing->line_count > 0));
    return geometry->width <= geometry->window.width && geometry->height <= geometry->window.height;
}

static bool fit_lattice(struct geometry *geometry)
{
    static const struct {
        int width;
        int height;
        int padding;
    } sizes[] = {{14, 7, 2}, {10, 5, 2}, {6, 3, 2}, {4, 3, 2}, {4, 2, 0}, {4, 1, 0}, {0, 1, 0}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        geometry->tile_width = most(sizes[i].width - geometry->label_width % 2,
                                    geometry->label_width + sizes[i].padding);
        geometry->tile_height = sizes[i].height;
        geometry->unit_x = geometry->tile_width + 1;
        geometry->unit_y = geometry->tile_height;
        if (measure(geometry))
            return true;
    }
    return false;
}

static bool fit_graph(struct geometry *geometry, int width, int height)
{
    const fifteen_drawing *drawing = geometry->drawing;
    double room_x =
        (geometry->window.width - width - 2 * margin_x(geometry)) / fmax(drawing->width - 1, 1);
    double room_y = (geometry->window.height - height) / fmax(drawing->height - 1, 1);
    geometry->tile_width = width;
    geometry->tile_height = height;
    /* A character is about twice as tall as it is wide. */
    geometry->unit_y = fmax(fmin(fmin(room_y, room_x / 1.7), 5), (height + 0.8) / graph_spacing);
    geometry->unit_x = fmax(fmin(room_x, 2.4 * geometry->unit_y),
                            (width + geometry->label_width + 1) / graph_spacing);
    return measure(geometry);
}

bool geometry_fit(struct geometry *geometry, struct area window)
{
    geometry->window = window;
    if (geometry->drawing->is_lattice)
        return fit_lattice(geometry);
    return fit_graph(geometry, geometry->label_width + 4, 3) ||
           fit_graph(geometry, geometry->label_width + 2, 1);
}

void geometry_scroll(struct geometry *geometry, int across, int down)
{
    geometry->scroll_x =
        clamp(geometry->scroll_x + across, 0, geometry->width - geometry->window.width);
    geometry->scroll_y =
        clamp(geometry->scroll_y + down, 0, geometry->height - geometry->window.height);
}

/* How far to scroll to bring an interval well inside a window that begins at 0. */
static int overhang(int start, int length, int window)
{
    int margin = most(0, (window - length) / 4);
    return start < margin ? start - margin : most(0, start + length + margin - window);
}

void geometry_reveal(struct geometry *geometry, uint32_t cell)
{
    struct area tile = geometry_tile(geometry, cell);
    struct area window = geometry->window;
    geometry_scroll(geometry, overhang(tile.x - window.x, tile.width, window.width),
                    overhang(tile.y - window.y, tile.height, window.height));
}

struct area geometry_tile(const struct geometry *geometry, uint32_t cell)
{
    fifteen_place place = geometry->drawing->places[cell];
    struct area window = geometry->window;
    int left = window.x + most(0, (window.width - geometry->width) / 2) - geometry->scroll_x;
    int top = window.y + most(0, (window.height - geometry->height) / 2) - geometry->scroll_y;
    return (struct area){left + margin_x(geometry) +
                             (int)lround(squeezed(geometry, place.x - 0.5) * geometry->unit_x),
                         top + margin_y(geometry) + (int)lround((place.y - 0.5) * geometry->unit_y),
                         geometry->tile_width, geometry->tile_height};
}

bool geometry_find(const struct geometry *geometry, int x, int y, uint32_t *cell)
{
    for (*cell = 0; area_holds(geometry->window, x, y) && *cell < geometry->cells; ++*cell)
        if (area_holds(geometry_tile(geometry, *cell), x, y))
            return true;
    return false;
}
