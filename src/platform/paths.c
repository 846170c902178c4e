/* The names of files, which are alike on every system. Windows takes a slash for a backslash. */
#include "platform/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

int path_join(char path[PATH_SIZE], const char *directory, const char *name)
{
    int length = snprintf(path, PATH_SIZE, "%s/%s", directory, name);
    return length < 0 || length >= PATH_SIZE ? ENAMETOOLONG : 0;
}

bool file_is_partial(const char *suffix)
{
    return strncmp(suffix, PARTIAL_MARK, strlen(PARTIAL_MARK)) == 0;
}
