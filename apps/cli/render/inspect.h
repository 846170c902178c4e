/* What an image file says of itself, found without decoding its pixels. */
#ifndef FIFTEEN_CLI_RENDER_INSPECT_H
#define FIFTEEN_CLI_RENDER_INSPECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct bytes {
    const uint8_t *start;
    size_t length;
};

struct inspection {
    bool is_jpeg;
    uint32_t width; /* As stored. */
    uint32_t height;
    uint32_t orientation; /* As EXIF numbers them: 1 to 8, of which 1 is upright. */
    const char *flaw;     /* Why it cannot be used, or NULL. */
};

/* Walks a PNG's chunks or a JPEG's segments. The decoder alone would pass much damage in silence.
 */
struct inspection inspect_image(struct bytes file);

/* For a PNG that has no flaw: whether its data unpacks to no more than its size calls for. */
bool inspect_png_data(struct bytes file, const struct inspection *inspection);

#endif
