#include "render/encode.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { RGB = 3, JPEG_QUALITY = 90, MAX_EMBEDDED_SIDE = 2048 };

static void collect(void *user, void *bytes, int length)
{
    struct encoded *file = user;
    file->bytes = allocated(realloc(file->bytes, file->length + (size_t)length));
    memcpy(file->bytes + file->length, bytes, (size_t)length);
    file->length += (size_t)length;
}

/* Frees the pixels. */
static struct encoded compress(uint8_t *pixels, struct pixel_size size, bool as_jpeg)
{
    struct encoded file = {0};
    int width = (int)size.width;
    int height = (int)size.height;
    if (as_jpeg)
        stbi_write_jpg_to_func(collect, &file, width, height, RGB, pixels, JPEG_QUALITY);
    else
        stbi_write_png_to_func(collect, &file, width, height, RGB, pixels, RGB * width);
    free(pixels);
    allocated(file.bytes);
    return file;
}

static struct pixel_size photo_size(const fifteen_picture *picture)
{
    struct pixel_size size;
    fifteen_picture_photo_size(picture, &size.width, &size.height);
    return size;
}

struct encoded encode_png(const struct app *app, const fifteen_picture *picture,
                          const struct photo *photo)
{
    struct pixel_size size;
    fifteen_picture_size(picture, &size.width, &size.height);
    uint8_t *fitted = photo ? photo_fit(photo, photo_size(picture)) : NULL;
    uint8_t *pixels = allocated(malloc((size_t)RGB * size.width * size.height));
    app_require(app, fifteen_picture_paint(picture, fitted, pixels));
    free(fitted);
    return compress(pixels, size, false);
}

/* Up to twice as fine as it is shown, for dense screens. Being encoded afresh, it carries none of
 * the original's metadata, such as where it was taken. */
static struct encoded embed(const fifteen_picture *picture, const struct photo *photo)
{
    struct pixel_size size = photo_size(picture);
    double detail =
        fmin((double)photo->size.width / size.width, (double)photo->size.height / size.height);
    double room = MAX_EMBEDDED_SIDE / fmax(size.width, size.height);
    double scale = fmax(1, fmin(2, fmin(detail, room)));
    size.width = (uint32_t)lround(size.width * scale);
    size.height = (uint32_t)lround(size.height * scale);
    return compress(photo_fit(photo, size), size, photo->is_jpeg);
}

struct encoded encode_svg(const struct app *app, const fifteen_picture *picture,
                          const struct photo *photo)
{
    struct encoded embedded = photo ? embed(picture, photo) : (struct encoded){0};
    char *text;
    app_require(app, fifteen_picture_svg(picture, embedded.bytes, embedded.length, &text));
    free(embedded.bytes);
    struct encoded file = {allocated(strdup(text)), strlen(text)};
    fifteen_text_free(app->context, text);
    return file;
}
