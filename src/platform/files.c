#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARTIAL_MARK ".partial-"

static int error_of(int result)
{
    return result < 0 ? errno : 0;
}

static int error_of_length(int length)
{
    return length < 0 || length >= PATH_SIZE ? ENAMETOOLONG : 0;
}

int path_join(char path[PATH_SIZE], const char *directory, const char *name)
{
    return error_of_length(snprintf(path, PATH_SIZE, "%s/%s", directory, name));
}

int file_open(struct file *file, const char *path)
{
    /* Without O_NONBLOCK, a pipe in the file's place would hang the caller. */
    *file = (struct file){.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (file->descriptor < 0)
        return errno;
    struct stat info;
    if (fstat(file->descriptor, &info) != 0 || !S_ISREG(info.st_mode)) {
        file_close(file);
        return EINVAL;
    }
    file->bytes = (uint64_t)info.st_size;
    return 0;
}

int file_read(const struct file *file, uint64_t offset, void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count =
            pread(file->descriptor, (char *)bytes + done, length - done, (off_t)(offset + done));
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return count == 0 ? EIO : errno;
    }
    return 0;
}

void file_close(struct file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
}

static int write_all(int descriptor, struct span part)
{
    for (size_t done = 0; done < part.length;) {
        ssize_t count = write(descriptor, (const char *)part.bytes + done, part.length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

/* The lock tells others that the file has a writer, and the system drops it if that one dies. */
static int create_partial(const char *path, char partial[PATH_SIZE], int *descriptor)
{
    int error = EEXIST;
    for (unsigned attempt = 0; error == EEXIST && attempt < 1000; attempt++) {
        error = error_of_length(snprintf(partial, PATH_SIZE, "%s" PARTIAL_MARK "%ld-%u", path,
                                         (long)getpid(), attempt));
        if (error)
            return error;
        *descriptor = open(partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        error = error_of(*descriptor);
    }
    if (!error)
        flock(*descriptor, LOCK_EX);
    return error;
}

static int replace(const char *path, const struct span *parts, size_t count, bool durably)
{
    char partial[PATH_SIZE];
    int descriptor = -1;
    int error = create_partial(path, partial, &descriptor);
    if (error)
        return error;
    for (size_t i = 0; !error && i < count; i++)
        error = write_all(descriptor, parts[i]);
    if (!error && durably)
        error = error_of(fsync(descriptor));
    if (!error)
        error = error_of(rename(partial, path));
    if (error)
        unlink(partial);
    int closing = error_of(close(descriptor));
    return error ? error : closing;
}

int file_replace(const char *path, const struct span *parts, size_t count)
{
    return replace(path, parts, count, false);
}

/* Makes a rename durable. Errors are ignored: not every file system can sync a directory, and
 * without it a power cut only brings back the old file. */
static void sync_parent(const char *path)
{
    char parent[PATH_SIZE];
    const char *slash = strrchr(path, '/');
    snprintf(parent, sizeof parent, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    int descriptor = open(parent, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

int file_replace_durably(const char *path, const struct span *parts, size_t count)
{
    int error = replace(path, parts, count, true);
    if (!error)
        sync_parent(path);
    return error;
}

int file_remove(const char *path)
{
    return error_of(unlink(path));
}

bool file_is_partial(const char *suffix)
{
    return strncmp(suffix, PARTIAL_MARK, strlen(PARTIAL_MARK)) == 0;
}

int file_remove_abandoned(const char *path)
{
    struct file file;
    int error = file_open(&file, path);
    if (!error)
        error = error_of(flock(file.descriptor, LOCK_SH | LOCK_NB));
    /* An empty one may be so new that it is not locked yet. */
    if (!error)
        error = file.bytes > 0 ? file_remove(path) : EBUSY;
    file_close(&file);
    return error;
}

int directory_create(const char *path)
{
    char parents[PATH_SIZE];
    int error = path_join(parents, path, "");
    for (char *end = parents; !error && (end = strchr(end + 1, '/'));) {
        *end = '\0';
        struct stat info;
        if (stat(parents, &info) != 0 && mkdir(parents, 0777) != 0 && errno != EEXIST)
            error = errno;
        *end = '/';
    }
    return error;
}

int directory_visit(const char *path, file_visitor visit, void *user)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        return errno == ENOENT ? 0 : errno;
    for (int i = 0; i < count; i++) {
        char file[PATH_SIZE];
        struct stat info;
        if (!path_join(file, path, entries[i]->d_name) && !stat(file, &info) &&
            S_ISREG(info.st_mode))
            visit(user, entries[i]->d_name, (uint64_t)info.st_size);
        free(entries[i]);
    }
    free(entries);
    return 0;
}
