/* A canvas of pixels. A shape covers each by how far inside it the pixel's centre lies, which
 * smooths the edges in a single pass. */
#include "picture/glyphs.h"
#include "picture/picture.h"

#include <math.h>
#include <string.h>

struct raster {
    struct canvas canvas;
    uint8_t *pixels;
    struct pixel_size size;
    const uint8_t *photo;
    struct pixel_size photo_size;
    double tile_pixels;
    fifteen_place origin;
};

/* Rows or columns, from `first` up to `end`. */
struct range {
    int first;
    int end;
};

/* Unlike fmin() and fmax(), these are compiled in line. */
static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static double greater(double a, double b)
{
    return a > b ? a : b;
}

static struct range range_round(double low, double high, uint32_t size)
{
    return (struct range){(int)lesser(greater(low - 0.5, 0), size),
                          (int)lesser(greater(high + 1.5, 0), size)};
}

static fifteen_place to_pixels(const struct raster *raster, fifteen_place place)
{
    return (fifteen_place){(raster->origin.x + place.x) * raster->tile_pixels,
                           (raster->origin.y + place.y) * raster->tile_pixels};
}

/* `outside` is the distance of the pixel's centre from the shape, and negative within it. */
static void blend(struct raster *raster, int x, int y, double outside, uint32_t colour)
{
    if (outside >= 0.5)
        return;
    uint32_t cover = (uint32_t)(lesser(0.5 - outside, 1) * 255.9);
    uint8_t *pixel = raster->pixels + 3 * ((size_t)y * raster->size.width + (size_t)x);
    for (int i = 0; i < 3; i++) {
        uint32_t channel = colour >> (16 - 8 * i) & 255;
        pixel[i] =
            (uint8_t)(cover >= 255 ? channel
                                   : (channel * cover + pixel[i] * (256 - cover) + 128) >> 8);
    }
}

static void open_group(struct canvas *canvas, const struct group *group)
{
    struct raster *raster = (struct raster *)canvas;
    raster->origin = place_moved(raster->origin, group->origin.x, group->origin.y);
}

static void close_group(struct canvas *canvas, const struct group *group)
{
    struct raster *raster = (struct raster *)canvas;
    raster->origin = place_moved(raster->origin, -group->origin.x, -group->origin.y);
}

static uint32_t photo_at(const struct raster *raster, double x, double y)
{
    size_t column = (size_t)lesser(greater(x, 0), raster->photo_size.width - 1);
    size_t row = (size_t)lesser(greater(y, 0), raster->photo_size.height - 1);
    const uint8_t *pixel = raster->photo + 3 * (row * raster->photo_size.width + column);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

/* With the photograph round `source`, or if that is NULL with the colour. */
static void cover_box(struct raster *raster, struct box box, uint32_t colour,
                      const fifteen_place *source)
{
    double scale = raster->tile_pixels;
    fifteen_place centre = to_pixels(raster, box.centre);
    fifteen_place half = {box.width * scale / 2, box.height * scale / 2};
    double radius = box.radius * scale;
    struct range rows = range_round(centre.y - half.y, centre.y + half.y, raster->size.height);
    struct range columns = range_round(centre.x - half.x, centre.x + half.x, raster->size.width);
    for (int y = rows.first; y < rows.end; y++) {
        for (int x = columns.first; x < columns.end; x++) {
            fifteen_place at = {x + 0.5 - centre.x, y + 0.5 - centre.y};
            double across = fabs(at.x) - half.x + radius;
            double down = fabs(at.y) - half.y + radius;
            double outside = across > 0 && down > 0 ? sqrt(across * across + down * down)
                                                    : greater(across, down);
            if (source)
                colour = photo_at(raster, source->x * scale + at.x, source->y * scale + at.y);
            blend(raster, x, y, outside - radius, colour);
        }
    }
}

static void paint_box(struct canvas *canvas, struct box box, uint32_t colour)
{
    cover_box((struct raster *)canvas, box, colour, NULL);
}

static void paint_photo(struct canvas *canvas, struct box box, fifteen_place source)
{
    cover_box((struct raster *)canvas, box, 0, &source);
}

static double squared_distance(const struct segment *segment, double x, double y)
{
    fifteen_place along = place_moved(segment->to, -segment->from.x, -segment->from.y);
    x -= segment->from.x;
    y -= segment->from.y;
    double share = (x * along.x + y * along.y) / (along.x * along.x + along.y * along.y + 1e-12);
    share = lesser(greater(share, 0), 1);
    x -= share * along.x;
    y -= share * along.y;
    return x * x + y * y;
}

/* Where the segment crosses a height, or its nearer end. It must not be level. */
static double x_at(const struct segment *segment, double y)
{
    double share = (y - segment->from.y) / (segment->to.y - segment->from.y);
    return segment->from.x + lesser(greater(share, 0), 1) * (segment->to.x - segment->from.x);
}

/* Only pixels near the segments are tried, so a long slanting line costs no more than its length.
 */
static void stroke_row(struct raster *raster, int y, const struct segment *segments, size_t count,
                       double radius, uint32_t colour)
{
    const struct segment *near[MAX_GLYPH_SEGMENTS];
    size_t near_count = 0;
    double top = y - radius;
    double bottom = y + 1 + radius;
    double left = INFINITY;
    double right = -INFINITY;
    for (const struct segment *s = segments; s < segments + count; s++) {
        if (greater(s->from.y, s->to.y) < top || lesser(s->from.y, s->to.y) > bottom)
            continue;
        near[near_count++] = s;
        bool is_level = fabs(s->to.y - s->from.y) < 1e-6;
        double a = is_level ? s->from.x : x_at(s, top);
        double b = is_level ? s->to.x : x_at(s, bottom);
        left = lesser(left, lesser(a, b));
        right = greater(right, greater(a, b));
    }
    struct range columns = range_round(left - radius, right + radius, raster->size.width);
    for (int x = columns.first; x < columns.end; x++) {
        double least = INFINITY;
        for (size_t i = 0; i < near_count; i++)
            least = lesser(least, squared_distance(near[i], x + 0.5, y + 0.5));
        blend(raster, x, y, sqrt(least) - radius, colour);
    }
}

/* The segments are in pixels, and the pen's width in tiles. */
static void stroke_segments(struct raster *raster, const struct segment *segments, size_t count,
                            double width, uint32_t colour)
{
    double radius = width * raster->tile_pixels / 2;
    double top = INFINITY;
    double bottom = -INFINITY;
    for (const struct segment *s = segments; s < segments + count; s++) {
        top = lesser(top, lesser(s->from.y, s->to.y));
        bottom = greater(bottom, greater(s->from.y, s->to.y));
    }
    struct range rows = range_round(top - radius, bottom + radius, raster->size.height);
    for (int y = rows.first; y < rows.end; y++)
        stroke_row(raster, y, segments, count, radius, colour);
}

/* The last segment closes the path. */
static void trace_path(const struct raster *raster, const struct path *path,
                       struct segment segments[MAX_PATH_POINTS])
{
    for (size_t i = 0; i < path->count; i++)
        segments[i] = (struct segment){to_pixels(raster, path->points[i]),
                                       to_pixels(raster, path->points[(i + 1) % path->count])};
}

static void paint_stroke(struct canvas *canvas, const struct path *path, double width,
                         uint32_t colour)
{
    struct raster *raster = (struct raster *)canvas;
    struct segment segments[MAX_PATH_POINTS] = {0};
    trace_path(raster, path, segments);
    stroke_segments(raster, segments, path->count - 1, width, colour);
}

static double outside_polygon(const struct segment *sides, size_t count, double x, double y)
{
    double outside = -INFINITY;
    for (const struct segment *side = sides; side < sides + count; side++) {
        fifteen_place along = place_moved(side->to, -side->from.x, -side->from.y);
        double cross = (x - side->from.x) * along.y - (y - side->from.y) * along.x;
        outside = greater(outside, cross / sqrt(along.x * along.x + along.y * along.y));
    }
    return outside;
}

static void paint_fill(struct canvas *canvas, const struct path *path, uint32_t colour)
{
    struct raster *raster = (struct raster *)canvas;
    struct segment sides[MAX_PATH_POINTS];
    trace_path(raster, path, sides);
    fifteen_place low = {INFINITY, INFINITY};
    fifteen_place high = {-INFINITY, -INFINITY};
    for (const struct segment *side = sides; side < sides + path->count; side++) {
        low = (fifteen_place){lesser(low.x, side->to.x), lesser(low.y, side->to.y)};
        high = (fifteen_place){greater(high.x, side->to.x), greater(high.y, side->to.y)};
    }
    struct range rows = range_round(low.y, high.y, raster->size.height);
    struct range columns = range_round(low.x, high.x, raster->size.width);
    for (int y = rows.first; y < rows.end; y++)
        for (int x = columns.first; x < columns.end; x++)
            blend(raster, x, y, outside_polygon(sides, path->count, x + 0.5, y + 0.5), colour);
}

static void paint_label(struct canvas *canvas, const struct label *label, uint32_t colour)
{
    struct raster *raster = (struct raster *)canvas;
    double height = label->height * raster->tile_pixels;
    fifteen_place centre = to_pixels(raster, label->centre);
    centre.x -= ((double)strlen(label->text) - 1) * GLYPH_ADVANCE * height / 2;
    for (const char *character = label->text; *character; character++) {
        struct segment segments[MAX_GLYPH_SEGMENTS];
        size_t count = glyph_trace(*character, centre, height, segments);
        stroke_segments(raster, segments, count, GLYPH_PEN * label->height, colour);
        centre.x += GLYPH_ADVANCE * height;
    }
}

fifteen_status fifteen_picture_paint(const fifteen_picture *picture, const uint8_t *photo,
                                     uint8_t *pixels)
{
    struct raster raster = {
        .canvas = {open_group, close_group, paint_box, paint_photo, paint_stroke, paint_fill,
                   paint_label},
        .pixels = pixels,
        .size = picture_size(picture),
        .photo = photo,
        .photo_size = picture_photo_size(picture),
        .tile_pixels = picture->page.tile_pixels,
    };
    memset(pixels, 0, (size_t)3 * raster.size.width * raster.size.height);
    return picture_compose(picture, photo != NULL, &raster.canvas);
}
