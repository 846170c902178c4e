/* Decodes a photograph with stb, turns it upright, and scales it to a board. */
#include "render/photo.h"

#include "output.h"
#include "render/inspect.h"

#include <errno.h>
#include <math.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FILE_BYTES = 128 << 20, MAX_SIDE = 20000, MAX_PIXELS = 64 * 1000 * 1000, RGBA = 4 };

/* Reads a whole file, for the caller to free, or dies. */
static uint8_t *read_image_file(const char *path, size_t *length)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0)
        die(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    /* A pipe has no size to go by, so it gets room for the limit. */
    size_t room = S_ISREG(status.st_mode) ? (size_t)status.st_size : MAX_FILE_BYTES;
    uint8_t *bytes = room <= MAX_FILE_BYTES ? allocated(malloc(room + 1)) : NULL;
    *length = bytes ? fread(bytes, 1, room + 1, file) : room;
    if (ferror(file))
        die(errno == EISDIR ? EXIT_BAD_INPUT : EXIT_SYSTEM, "%s: %s", path, strerror(errno));
    fclose(file);
    if (*length > MAX_FILE_BYTES)
        die(EXIT_BAD_INPUT, "%s: an image's file is past the limit of 128 MiB", path);
    return bytes;
}

static void turn_upright(struct photo *photo, ptrdiff_t width, ptrdiff_t height,
                         uint32_t orientation)
{
    bool reverses_rows = orientation == 2 || orientation == 3 || orientation >= 7;
    bool reverses_columns =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    bool transposes = orientation >= 5;
    ptrdiff_t along_row = reverses_rows ? -1 : 1;
    ptrdiff_t along_column = reverses_columns ? -width : width;
    photo->corner = (reverses_rows ? width - 1 : 0) + (reverses_columns ? (height - 1) * width : 0);
    photo->right = transposes ? along_column : along_row;
    photo->down = transposes ? along_row : along_column;
    photo->size.width = (uint32_t)(transposes ? height : width);
    photo->size.height = (uint32_t)(transposes ? width : height);
}

struct photo photo_load(const char *path)
{
    size_t length;
    uint8_t *bytes = read_image_file(path, &length);
    struct bytes file = {bytes, length};
    struct inspection found = inspect_image(file);
    if (found.flaw)
        die(EXIT_BAD_INPUT, "%s: %s", path, found.flaw);
    if (found.width > MAX_SIDE || found.height > MAX_SIDE ||
        found.width * found.height > MAX_PIXELS)
        die(EXIT_BAD_INPUT,
            "%s: the image is %ux%u, past the limit of 20,000 pixels a side and 64,000,000 in all",
            path, found.width, found.height);
    if (!found.is_jpeg && !inspect_png_data(file, &found))
        die(EXIT_BAD_INPUT, "%s: the image is broken: its data does not match its size", path);

    int width;
    int height;
    struct photo photo = {
        .decoded = stbi_load_from_memory(bytes, (int)length, &width, &height, NULL, RGBA),
        .is_jpeg = found.is_jpeg,
    };
    free(bytes);
    /* stb tries each format in turn, so its other failure reasons may be about the wrong one. */
    if (!photo.decoded && stbi_failure_reason() && strcmp(stbi_failure_reason(), "outofmem") == 0)
        allocated(NULL);
    if (!photo.decoded)
        die(EXIT_BAD_INPUT, "%s: the image is broken, or of a rare kind that cannot be read", path);
    turn_upright(&photo, width, height, found.orientation);
    return photo;
}

void photo_free(struct photo *photo)
{
    stbi_image_free(photo->decoded);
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
                photo->decoded + RGBA * (photo->corner + x * photo->right + y * photo->down);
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
    uint8_t *pixels = allocated(malloc((size_t)3 * size.width * size.height));
    for (uint32_t y = 0; y < size.height; y++) {
        struct filter_window down = window_at(y, size.height, photo->size.height, scale);
        for (uint32_t x = 0; x < size.width; x++) {
            struct filter_window across = window_at(x, size.width, photo->size.width, scale);
            sample(photo, &across, &down, pixels + 3 * ((size_t)y * size.width + x));
        }
    }
    return pixels;
}
