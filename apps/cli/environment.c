/* Reads variables, directories, seeds and the clock from the system. */
#include "environment.h"

#include "output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

double monotonic_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

const char *environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* The XDG Base Directory Specification has a relative path ignored as invalid. */
static const char *xdg_directory(const char *name)
{
    const char *path = environment(name);
    return path && path[0] == '/' ? path : NULL;
}

static char *join_path(const char *directory, const char *rest)
{
    char *path;
    return allocated(asprintf(&path, "%s%s", directory, rest) < 0 ? NULL : path);
}

char *cache_directory(void)
{
    const char *own = environment("FIFTEEN_CACHE");
    const char *shared = xdg_directory("XDG_CACHE_HOME");
    const char *home = environment("HOME");
    if (own)
        return join_path(own, "");
    if (shared)
        return join_path(shared, "/fifteen");
    return home ? join_path(home, "/.cache/fifteen") : NULL;
}

char *state_directory(void)
{
    const char *shared = xdg_directory("XDG_STATE_HOME");
    const char *home = environment("HOME");
    if (shared)
        return join_path(shared, "/fifteen");
    return home ? join_path(home, "/.local/state/fifteen") : NULL;
}

uint64_t random_seed(void)
{
    uint64_t seed = 0;
    if (getentropy(&seed, sizeof seed) != 0)
        die(EXIT_SYSTEM, "the system gave no random seed (%s); give one with --seed",
            strerror(errno));
    return seed;
}
