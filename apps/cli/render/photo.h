/* The user's photograph: read, turned upright and fitted to a board. */
#ifndef FIFTEEN_CLI_RENDER_PHOTO_H
#define FIFTEEN_CLI_RENDER_PHOTO_H

#include "render/image.h"

struct photo {
    struct image image;
    struct image_size size; /* When upright. */
    /* In pixels of the image: the upright top left corner, and the steps right and down. */
    ptrdiff_t corner;
    ptrdiff_t right;
    ptrdiff_t down;
};

/* Reads a PNG or JPEG file, and dies if it is broken or past a limit. */
struct photo photo_load(const char *path);
void photo_free(struct photo *photo);

/* The largest central part that has this shape, scaled to it and laid on white: red, green and blue
 * for each pixel, for the caller to free. */
uint8_t *photo_fit(const struct photo *photo, struct image_size size);

#endif
