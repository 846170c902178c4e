/* A canvas that writes SVG. Animation uses SMIL, which plays even where scripts may not run. */
#include "base/memory.h"
#include "base/text.h"
#include "picture/picture.h"

#include <math.h>
#include <string.h>

struct svg {
    struct canvas canvas;
    struct text text;
    double tile_pixels;
    bool has_clip_path; /* The clipPath for a photograph's tiles has been written. */
};

static void put(struct svg *svg, const char *markup)
{
    text_append(&svg->text, markup, strlen(markup));
}

static void put_escaped(struct svg *svg, const char *words)
{
    for (; *words; words++) {
        if (strchr("<>&\"", *words))
            text_printf(&svg->text, "&#%d;", *words);
        else
            text_append_char(&svg->text, *words);
    }
}

/* Writes a number to the nearest 1/`parts`, where `parts` is a power of ten. printf would follow
 * the caller's locale. */
static void put_decimal(struct svg *svg, double value, uint64_t parts)
{
    uint64_t rest = (uint64_t)llround(fabs(value) * (double)parts);
    put(svg, value < 0 && rest > 0 ? "-" : "");
    text_append_number(&svg->text, rest / parts);
    put(svg, rest % parts ? "." : "");
    while ((rest %= parts) > 0) {
        parts /= 10;
        text_append_number(&svg->text, rest / parts);
    }
}

static void put_length(struct svg *svg, const char *name, double tiles)
{
    text_printf(&svg->text, " %s=\"", name);
    put_decimal(svg, tiles * svg->tile_pixels, 100);
    put(svg, "\"");
}

static void put_place(struct svg *svg, fifteen_place place)
{
    put_decimal(svg, place.x * svg->tile_pixels, 100);
    put(svg, ",");
    put_decimal(svg, place.y * svg->tile_pixels, 100);
}

/* Ends an animateTransform's values, and gives their times. */
static void put_timing(struct svg *svg, const struct canvas_group *group)
{
    double seconds = group->keyframes[group->keyframe_count - 1].seconds;
    put(svg, "\" keyTimes=\"");
    for (size_t i = 0; i < group->keyframe_count; i++) {
        put(svg, i > 0 ? ";" : "");
        put_decimal(svg, group->keyframes[i].seconds / seconds, seconds < 100 ? 10000 : 1000000);
    }
    for (size_t i = 1; !group->is_linear && i < group->keyframe_count; i++)
        put(svg, i > 1 ? ";.4 0 .2 1" : "\" calcMode=\"spline\" keySplines=\".4 0 .2 1");
    put(svg, "\" dur=\"");
    put_decimal(svg, seconds, 100);
    put(svg, "s\" repeatCount=\"indefinite\"/>");
}

static void put_motion(struct svg *svg, const struct canvas_group *group)
{
    bool shrinks = false;
    put(svg, "<animateTransform attributeName=\"transform\" type=\"translate\" values=\"");
    for (size_t i = 0; i < group->keyframe_count; i++) {
        put(svg, i > 0 ? ";" : "");
        put_place(svg, group->keyframes[i].origin);
        shrinks |= group->keyframes[i].scale < 1;
    }
    put_timing(svg, group);
    if (!shrinks)
        return;
    put(svg, "<animateTransform attributeName=\"transform\" type=\"scale\" additive=\"sum\" "
             "values=\"");
    for (size_t i = 0; i < group->keyframe_count; i++) {
        put(svg, i > 0 ? ";" : "");
        put_decimal(svg, group->keyframes[i].scale, 100);
    }
    put_timing(svg, group);
}

static void open_group(struct canvas *canvas, const struct canvas_group *group)
{
    struct svg *svg = (struct svg *)canvas;
    text_printf(&svg->text, "\n<g class=\"%s\" transform=\"translate(", group->kind);
    put_place(svg, group->origin);
    put(svg, ")\">");
    if (group->keyframe_count > 0)
        put_motion(svg, group);
}

static void close_group(struct canvas *canvas, const struct canvas_group *group)
{
    (void)group;
    put((struct svg *)canvas, "</g>");
}

static void open_rect(struct svg *svg, struct rounded_box box)
{
    put(svg, "<rect");
    put_length(svg, "x", box.centre.x - box.width / 2);
    put_length(svg, "y", box.centre.y - box.height / 2);
    put_length(svg, "width", box.width);
    put_length(svg, "height", box.height);
    put_length(svg, "rx", box.radius);
}

static void write_box(struct canvas *canvas, struct rounded_box box, uint32_t colour)
{
    struct svg *svg = (struct svg *)canvas;
    open_rect(svg, box);
    text_printf(&svg->text, " fill=\"#%06x\"/>", colour);
}

static void write_photo(struct canvas *canvas, struct rounded_box box, fifteen_place source)
{
    struct svg *svg = (struct svg *)canvas;
    if (!svg->has_clip_path) {
        put(svg, "<clipPath id=\"cut\">");
        open_rect(svg, box);
        put(svg, "/></clipPath>");
        svg->has_clip_path = true;
    }
    put(svg, "<g clip-path=\"url(#cut)\"><use xlink:href=\"#photo\"");
    put_length(svg, "x", box.centre.x - source.x);
    put_length(svg, "y", box.centre.y - source.y);
    put(svg, "/></g>");
}

static void open_path(struct svg *svg, const char *element, const struct canvas_path *path)
{
    text_printf(&svg->text, "<%s points=\"", element);
    for (size_t i = 0; i < path->count; i++) {
        put(svg, i > 0 ? " " : "");
        put_place(svg, path->points[i]);
    }
    put(svg, "\"");
}

static void write_stroke(struct canvas *canvas, const struct canvas_path *path, double width,
                         uint32_t colour)
{
    struct svg *svg = (struct svg *)canvas;
    open_path(svg, "polyline", path);
    put_length(svg, "stroke-width", width);
    text_printf(&svg->text, " fill=\"none\" stroke=\"#%06x\"/>", colour);
}

static void write_fill(struct canvas *canvas, const struct canvas_path *path, uint32_t colour)
{
    struct svg *svg = (struct svg *)canvas;
    open_path(svg, "polygon", path);
    text_printf(&svg->text, " fill=\"#%06x\"/>", colour);
}

static void write_label(struct canvas *canvas, const struct canvas_label *label, uint32_t colour)
{
    const double digit_height = 0.72; /* In ems, give or take, in all the usual fonts. */
    struct svg *svg = (struct svg *)canvas;
    if (!label->text[0])
        return;
    put(svg, "<text");
    put_length(svg, "x", label->centre.x);
    put_length(svg, "y", label->centre.y + label->height / 2);
    put_length(svg, "font-size", label->height / digit_height);
    text_printf(&svg->text, " fill=\"#%06x\">", colour);
    put_escaped(svg, label->text);
    put(svg, "</text>");
}

static void put_base64(struct svg *svg, const uint8_t *bytes, size_t length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t first = 0; first < length; first += 3) {
        uint32_t bits = 0;
        for (size_t i = first; i < first + 3; i++)
            bits = bits << 8 | (i < length ? bytes[i] : 0U);
        char four[] = "====";
        for (size_t i = 0; i < 4 && first + i <= length; i++)
            four[i] = digits[bits >> (18 - 6 * i) & 63];
        text_append(&svg->text, four, 4);
    }
}

static void define_photo(struct svg *svg, const fifteen_drawing *drawing, const uint8_t *photo,
                         size_t bytes)
{
    put(svg, "<defs><image id=\"photo\" preserveAspectRatio=\"none\"");
    put_length(svg, "width", drawing->width);
    put_length(svg, "height", drawing->height);
    text_printf(&svg->text, " xlink:href=\"data:image/%s;base64,",
                bytes > 0 && photo[0] == 0xff ? "jpeg" : "png");
    put_base64(svg, photo, bytes);
    put(svg, "\"/></defs>\n");
}

static void open_document(struct svg *svg, const fifteen_picture *picture, const char *board)
{
    struct pixel_extent size = picture_size(picture);
    text_printf(&svg->text,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%u\" height=\"%u\" "
                "viewBox=\"0 0 %u %u\" role=\"img\" "
                "font-family=\"system-ui,Helvetica,Arial,sans-serif\" font-weight=\"600\" "
                "text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
                "<title>Sliding puzzle: ",
                size.width, size.height, size.width, size.height);
    put_escaped(svg, fifteen_puzzle_label(picture->board->puzzle));
    if (picture->slide_count > 0)
        text_printf(&svg->text, ", %u move%s", picture->slide_count,
                    picture->slide_count == 1 ? "" : "s");
    put(svg, "</title>\n<desc>");
    put_escaped(svg, board);
    put(svg, "</desc>\n");
}

fifteen_status fifteen_picture_svg(const fifteen_picture *picture, const uint8_t *photo,
                                   size_t photo_bytes, char **text)
{
    struct svg svg = {
        .canvas = {open_group, close_group, write_box, write_photo, write_stroke, write_fill,
                   write_label},
        .text = {.context = picture->context},
        .tile_pixels = picture->page.tile_pixels,
    };
    *text = NULL;
    char *board;
    fifteen_status status = fifteen_board_format(picture->board, &board);
    if (status != FIFTEEN_OK)
        return status;
    open_document(&svg, picture, board);
    memory_free(picture->context, board);
    if (photo)
        define_photo(&svg, picture->drawing, photo, photo_bytes);
    status = picture_compose(picture, photo != NULL, &svg.canvas);
    put(&svg, "\n</svg>\n");
    if (status == FIFTEEN_OK)
        return text_finish(&svg.text, text);
    memory_free(picture->context, svg.text.bytes);
    return status;
}
