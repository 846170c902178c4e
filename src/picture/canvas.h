/* The shapes in which a picture is described, and whatever receives them, back to front. Lengths
 * are in tiles, from the origin of the innermost open group. */
#ifndef FIFTEEN_PICTURE_CANVAS_H
#define FIFTEEN_PICTURE_CANVAS_H

#include <fifteen/drawing.h>

/* Its radius rounds the corners, and at half the width makes a disc. */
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

/* Digits, and the letters B and R. */
struct canvas_label {
    fifteen_place centre;
    double height; /* Of a digit. */
    char text[LABEL_SIZE];
};

/* Where a moving group is at one moment. */
struct keyframe {
    double seconds;
    fifteen_place origin;
    double scale;
};

struct canvas_group {
    const char *kind;
    fifteen_place origin;
    /* If there are any, the first is at 0 seconds, and after the last they all repeat. */
    const struct keyframe *keyframes;
    size_t keyframe_count;
    bool is_linear; /* It does not ease in and out of each pose. */
};

/* Colours are 0xRRGGBB. */
struct canvas {
    void (*open)(struct canvas *canvas, const struct canvas_group *group);
    void (*close)(struct canvas *canvas, const struct canvas_group *group);
    void (*box)(struct canvas *canvas, struct rounded_box box, uint32_t colour);
    /* Shows the part of the photograph round `source`. All such boxes in a picture are alike. */
    void (*photo)(struct canvas *canvas, struct rounded_box box, fifteen_place source);
    /* With round ends and joints. */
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
