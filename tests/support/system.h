/* What the tests need that POSIX and Windows do not both have. Paths are in UTF-8. */
#ifndef FIFTEEN_TESTS_SYSTEM_H
#define FIFTEEN_TESTS_SYSTEM_H

#include "platform/files.h"

struct scratch_directory {
    char path[PATH_SIZE];
};

/* Makes an empty directory among the system's temporary files. */
struct scratch_directory scratch_create(void);
/* Removes it, with all that it holds. */
void scratch_remove(const struct scratch_directory *scratch);

/* Whether the whole text fits a pattern, in which * stands for any bytes, ? for one, and a
 * backslash makes the next stand for itself. */
bool fits_pattern(const char *pattern, const char *text);

#endif
