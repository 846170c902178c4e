/* PNG and JPEG files, to and from pixels. Every function here dies if it fails. */
#ifndef FIFTEEN_CLI_RENDER_IMAGE_H
#define FIFTEEN_CLI_RENDER_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Bytes to a pixel. */
enum { RGB = 3, RGBA = 4 };

struct image_size {
    uint32_t width;
    uint32_t height;
};

/* The contents of a file. Whoever is given one frees its bytes. */
struct encoded {
    uint8_t *bytes;
    size_t length;
};

/* An image as its file stores it, which may not be upright. */
struct image {
    uint8_t *pixels; /* RGBA, in rows from the top. The caller frees them. */
    struct image_size size;
    unsigned orientation; /* As EXIF numbers them: 1 to 8, of which 1 is upright. */
    bool is_jpeg;
};

/* Reads a PNG or JPEG file, whatever it is called. One that is damaged or past a limit is refused.
 */
struct image image_read(const char *path);

/* The pixels are RGB, in rows from the top. */
struct encoded image_encode_png(const uint8_t *pixels, struct image_size size);
struct encoded image_encode_jpeg(uint8_t *pixels, struct image_size size);

#endif
