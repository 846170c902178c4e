/* How large a picture is, and where its panels go. */
#include "base/context.h"
#include "picture/picture.h"

#include <math.h>

enum { MIN_TILE_PIXELS = 4, MAX_TILE_PIXELS = 1024, MAX_SIDE = 16384, MAX_PIXELS = 50000000 };

/* Lengths on the page are whole pixels, so that every panel is equally sharp. */
static double snapped(double length, uint32_t tile_pixels)
{
    return ceil(length * tile_pixels - 1e-6) / tile_pixels;
}

/* Rather wider than tall, and in fives where there are many, so that a step is easy to find. */
static uint32_t count_columns(uint32_t panels, double panel_width, double panel_height)
{
    double columns = ceil(sqrt(1.2 * panels * panel_height / panel_width));
    if (columns > 7)
        return (uint32_t)fmin(panels, 5 * round(columns / 5));
    double rows = ceil(panels / columns);
    return (uint32_t)ceil(panels / rows); /* The fewest that need no more rows. */
}

static struct page page_at(const fifteen_picture *picture, uint32_t tile_pixels)
{
    const fifteen_drawing *drawing = picture->drawing;
    double margin = drawing->line_count > 0 || !drawing->is_lattice ? 0.65 : 0.42;
    struct page page = {.tile_pixels = tile_pixels, .margin = snapped(margin, tile_pixels)};
    if (picture->options.is_sheet) {
        page.border = snapped(0.25, tile_pixels);
        page.caption = snapped(fmax(0.28, 14.0 / tile_pixels), tile_pixels);
    }
    page.panel_width = snapped(drawing->width, tile_pixels) + 2 * page.margin;
    page.panel_height = snapped(drawing->height, tile_pixels) + 2 * page.margin + page.caption;
    uint32_t panels = picture_panels(picture);
    page.columns = count_columns(panels, page.panel_width, page.panel_height);
    uint32_t rows = (panels + page.columns - 1) / page.columns;
    page.width = page.columns * (page.panel_width + page.border) + page.border;
    page.height = rows * (page.panel_height + page.border) + page.border;
    return page;
}

static bool fits(struct page page)
{
    double width = round(page.width * page.tile_pixels);
    double height = round(page.height * page.tile_pixels);
    return fmax(width, height) <= MAX_SIDE && width * height <= MAX_PIXELS;
}

/* To fit a screen, if the numbers can still be read at that. */
static uint32_t suitable_tile_pixels(const fifteen_picture *picture)
{
    bool is_sheet = picture->options.is_sheet;
    bool is_detailed = picture->graph || picture->board->puzzle->has_colours;
    double least = is_detailed ? 48 : fmax(28, 10 * picture->digits);
    double most = (is_sheet ? 64 : 96) * (picture->options.has_photo ? 1.5 : 1);
    struct page page = page_at(picture, (uint32_t)most);
    double filling = (is_sheet ? 2000 : 1200) / fmax(page.width, page.height);
    uint32_t pixels = (uint32_t)fmin(most, fmax(least, filling));
    while (pixels > MIN_TILE_PIXELS && !fits(page_at(picture, pixels)))
        pixels--;
    return pixels;
}

fifteen_status picture_lay_out(fifteen_picture *picture)
{
    uint32_t pixels = picture->options.tile_pixels;
    if (pixels == 0)
        pixels = suitable_tile_pixels(picture);
    if (pixels < MIN_TILE_PIXELS || pixels > MAX_TILE_PIXELS)
        return FAIL(picture->context, FIFTEEN_BAD_INPUT,
                    "a tile must be from 4 to 1,024 pixels wide, not %u", pixels);
    picture->page = page_at(picture, pixels);
    if (fits(picture->page))
        return FIFTEEN_OK;
    struct pixel_size size = picture_size(picture);
    return FAIL(picture->context, FIFTEEN_UNSUPPORTED,
                "with tiles of %u pixels the picture would be %ux%u, past the limit of 16,384 "
                "pixels a side and 50,000,000 in all",
                pixels, size.width, size.height);
}

static struct pixel_size in_pixels(const fifteen_picture *picture, double width, double height)
{
    return (struct pixel_size){(uint32_t)lround(width * picture->page.tile_pixels),
                               (uint32_t)lround(height * picture->page.tile_pixels)};
}

struct pixel_size picture_size(const fifteen_picture *picture)
{
    return in_pixels(picture, picture->page.width, picture->page.height);
}

struct pixel_size picture_photo_size(const fifteen_picture *picture)
{
    return in_pixels(picture, picture->drawing->width, picture->drawing->height);
}

void fifteen_picture_size(const fifteen_picture *picture, uint32_t *width, uint32_t *height)
{
    struct pixel_size size = picture_size(picture);
    *width = size.width;
    *height = size.height;
}

void fifteen_picture_photo_size(const fifteen_picture *picture, uint32_t *width, uint32_t *height)
{
    struct pixel_size size = picture_photo_size(picture);
    *width = size.width;
    *height = size.height;
}
