/* Turns a photograph upright, and scales it to a board. */
#include "render/photo.h"

#include "output.h"

#include <math.h>
#include <stdlib.h>

struct photo photo_load(const char *path)
{
    struct image image = image_read(path);
    ptrdiff_t width = image.size.width;
    ptrdiff_t height = image.size.height;
    unsigned orientation = image.orientation;
    bool reverses_rows = orientation == 2 || orientation == 3 || orientation >= 7;
    bool reverses_columns =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    bool transposes = orientation >= 5;
    ptrdiff_t along_row = reverses_rows ? -1 : 1;
    ptrdiff_t along_column = reverses_columns ? -width : width;
    return (struct photo){
        .image = image,
        .size = transposes ? (struct image_size){image.size.height, image.size.width} : image.size,
        .corner = (reverses_rows ? width - 1 : 0) + (reverses_columns ? (height - 1) * width : 0),
        .right = transposes ? along_column : along_row,
        .down = transposes ? along_row : along_column,
    };
}

void photo_free(struct photo *photo)
{
    free(photo->image.pixels);
}

/* The photograph's pixels, along one axis, that go into one pixel of the result. */
struct filter_window {
    double centre;
    double radius;
    ptrdiff_t first;
    ptrdiff_t last;
};

/* A tent filter, which interpolates when enlarging and averages when reducing. */
static struct filter_window window_at(uint32_t index, uint32_t count, uint32_t available,
                                      double scale)
{
    double centre = available / 2.0 + (index + 0.5 - count / 2.0) * scale - 0.5;
    double radius = fmax(1, scale);
    return (struct filter_window){centre, radius, (ptrdiff_t)fmax(0, ceil(centre - radius)),
                                  (ptrdiff_t)fmin(available - 1, floor(centre + radius))};
}

static double weight_in(const struct filter_window *window, ptrdiff_t index)
{
    return window->radius - fabs((double)index - window->centre);
}

static void sample(const struct photo *photo, const struct filter_window *across,
                   const struct filter_window *down, uint8_t *result)
{
    double darkness[3] = {0};
    double total = 0;
    for (ptrdiff_t y = down->first; y <= down->last; y++) {
        for (ptrdiff_t x = across->first; x <= across->last; x++) {
            const uint8_t *pixel =
                photo->image.pixels + RGBA * (photo->corner + x * photo->right + y * photo->down);
            double weight = weight_in(across, x) * weight_in(down, y);
            total += 255 * weight;
            for (int i = 0; i < 3; i++)
                darkness[i] += weight * ((255 - pixel[i]) * pixel[3]);
        }
    }
    for (int i = 0; i < 3; i++)
        result[i] = (uint8_t)(255 - lround(darkness[i] / total));
}

uint8_t *photo_fit(const struct photo *photo, struct image_size size)
{
    double scale =
        fmin((double)photo->size.width / size.width, (double)photo->size.height / size.height);
    uint8_t *pixels = allocated(malloc((size_t)RGB * size.width * size.height));
    for (uint32_t y = 0; y < size.height; y++) {
        struct filter_window down = window_at(y, size.height, photo->size.height, scale);
        for (uint32_t x = 0; x < size.width; x++) {
            struct filter_window across = window_at(x, size.width, photo->size.width, scale);
            sample(photo, &across, &down, pixels + RGB * ((size_t)y * size.width + x));
        }
    }
    return pixels;
}
