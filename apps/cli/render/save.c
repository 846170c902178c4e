/* Writes a file under another name, and then renames it. */
#include "render/save.h"

#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The file that is being written and has not yet been renamed, or NULL. */
static const char *_Atomic partial_path;

static void abandon(int number)
{
    const char *path = partial_path;
    if (path)
        unlink(path);
    signal(number, SIG_DFL);
    raise(number);
}

void save_abandon_on_signals(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT(signals); i++) {
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(signals[i], &(struct sigaction){.sa_handler = abandon}, NULL);
    }
}

/* Like mkstemp(), but signals wait until abandon() knows of the new file. */
static int create_partial(char *pattern)
{
    sigset_t all;
    sigset_t old;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    int descriptor = mkstemp(pattern);
    partial_path = descriptor >= 0 ? pattern : NULL;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return descriptor;
}

static int write_and_close(int descriptor, const uint8_t *bytes, size_t length)
{
    int error = 0;
    for (size_t done = 0; !error && done < length;) {
        ssize_t written = write(descriptor, bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            error = errno;
    }
    /* Pipes and devices have nothing to flush. */
    if (!error && fsync(descriptor) != 0 && errno != EINVAL)
        error = errno;
    return close(descriptor) != 0 && !error ? errno : error;
}

static int replace(const char *path, mode_t mode, const uint8_t *bytes, size_t length)
{
    const char *slash = strrchr(path, '/');
    char *partial;
    if (asprintf(&partial, "%.*s.fifteen-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path) < 0)
        return ENOMEM;
    int descriptor = create_partial(partial);
    int error = descriptor < 0 ? errno : 0;
    if (descriptor >= 0) {
        fchmod(descriptor, mode); /* Some file systems have no permissions, which is no failure. */
        error = write_and_close(descriptor, bytes, length);
        if (!error && rename(partial, path) != 0)
            error = errno;
        if (error)
            unlink(partial);
    }
    partial_path = NULL;
    free(partial);
    return error;
}

int save_file(const char *path, const uint8_t *bytes, size_t length)
{
    struct stat old;
    if (stat(path, &old) != 0 && lstat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace(path, 0666 & ~mask, bytes, length);
    }
    /* A device, a pipe or a link to no file is written through, as it holds nothing to lose. */
    if (!S_ISREG(old.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_CREAT, 0666);
        return descriptor < 0 ? errno : write_and_close(descriptor, bytes, length);
    }
    char *target = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    int error = target ? replace(target, old.st_mode & 0777, bytes, length) : errno;
    free(target);
    return error;
}
