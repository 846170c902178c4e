/* A canvas: the interface through which a picture is drawn, back to front, as SVG or as pixels.
 * Lengths are in tile widths, from the origin of the innermost open group. */
#ifndef FIFTEEN_PICTURE_CANVAS_H
#define FIFTEEN_PICTURE_CANVAS_H

#include <fifteen/drawing.h>

/* The radius is that of the corners. At half the width, the box is a disc. */
struct rounded_box {
    fifteen_place centre;
    double width;
    double height;
    double radius;
};

enum { MAX_PATH_POINTS = 6, LABEL_SIZE = 12 };

struct canvas_path {
    size_t count;
    fifteen_place points[MAX_PATH_POINTS];
};

/* A label may hold digits and the letters B and R. */
struct canvas_label {
    fifteen_place centre;
    double height; /* Of a digit. */
    char text[LABEL_SIZE];
};

/* The place and scale of an animated group at one moment. */
struct keyframe {
    double seconds;
    fifteen_place origin;
    double scale;
};

struct canvas_group {
    const char *kind;
    fifteen_place origin;
    /* The animation, if any. The first keyframe is at 0 seconds, and after the last it repeats. */
    const struct keyframe *keyframes;
    size_t keyframe_count;
    bool is_linear; /* It moves at a constant speed, without easing. */
};

/* Colours are 0xRRGGBB. */
struct canvas {
    void (*open)(struct canvas *canvas, const struct canvas_group *group);
    void (*close)(struct canvas *canvas, const struct canvas_group *group);
    void (*box)(struct canvas *canvas, struct rounded_box box, uint32_t colour);
    /* Fills the box with the part of the photograph that is centred on `source`. All such boxes in
     * a picture must have the same size and place in their groups. */
    void (*photo)(struct canvas *canvas, struct rounded_box box, fifteen_place source);
    /* Draws a line with round ends and joints. */
    void (*stroke)(struct canvas *canvas, const struct canvas_path *path, double width,
                   uint32_t colour);
    /* The path must be convex, and run clockwise. */
    void (*fill)(struct canvas *canvas, const struct canvas_path *path, uint32_t colour);
    void (*label)(struct canvas *canvas, const struct canvas_label *label, uint32_t colour);
};

static inline fifteen_place place_moved(fifteen_place place, double across, double down)
{
    return (fifteen_place){place.x + across, place.y + down};
}

#endif
