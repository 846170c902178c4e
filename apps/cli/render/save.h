/* Writing the file that the user named. */
#ifndef FIFTEEN_CLI_RENDER_SAVE_H
#define FIFTEEN_CLI_RENDER_SAVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns 0, or an errno. A file that is already there is replaced whole or not at all, and keeps
 * its permissions and the symbolic links to it. A pipe or device is simply written to. */
int save_file(const char *path, const uint8_t *bytes, size_t length);

/* Whether both exist, and are one file. */
bool is_same_file(const char *path, const char *other);

#endif
