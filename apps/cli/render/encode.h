/* A picture as the bytes of a file. */
#ifndef FIFTEEN_CLI_RENDER_ENCODE_H
#define FIFTEEN_CLI_RENDER_ENCODE_H

#include "app.h"
#include "render/photo.h"

/* The caller frees the bytes. */
struct encoded {
    uint8_t *bytes;
    size_t length;
};

/* The photograph is NULL if the picture has none. Each dies if memory runs out. */
struct encoded encode_png(const struct app *app, const fifteen_picture *picture,
                          const struct photo *photo);
struct encoded encode_svg(const struct app *app, const fifteen_picture *picture,
                          const struct photo *photo);

#endif
