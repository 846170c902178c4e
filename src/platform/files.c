/* Files, through POSIX calls. */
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

enum { MOST_LINKS = 40, MOST_ATTEMPTS = 1000, LARGEST_TRANSFER = 1 << 30 };

static int error_of(int result)
{
    return result < 0 ? errno : 0;
}

static int error_of_length(int length)
{
    return length < 0 || length >= PATH_SIZE ? ENAMETOOLONG : 0;
}

/* The length of the path up to and including its last slash. */
static int parent_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static void path_parent(char parent[PATH_SIZE], const char *path)
{
    snprintf(parent, PATH_SIZE, "%.*s.", parent_length(path), path);
}

/* Follows symbolic links to the name that they end at. Unlike realpath(), it needs no file there.
 */
static int path_follow(char target[PATH_SIZE], const char *path)
{
    /* The system may forbid following a link, such as another user's in /tmp. */
    struct stat info;
    if (stat(path, &info) != 0 && errno != ENOENT)
        return errno;
    int error = error_of_length(snprintf(target, PATH_SIZE, "%s", path));
    for (unsigned links = 0; !error && links <= MOST_LINKS; links++) {
        char link[PATH_SIZE];
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0)
            return 0;
        int kept = link[0] == '/' ? 0 : parent_length(target);
        error = error_of_length(
            kept + snprintf(target + kept, (size_t)(PATH_SIZE - kept), "%.*s", (int)length, link));
    }
    return error ? error : ELOOP;
}

static int open_regular(struct file *file, const char *path, int access)
{
    /* Without O_NONBLOCK, a pipe in the file's place would hang the caller. */
    *file = (struct file){.descriptor = open(path, access | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)};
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

int file_open(struct file *file, const char *path)
{
    return open_regular(file, path, O_RDONLY);
}

/* macOS refuses to read or write 2 GiB in one call. */
static size_t transfer_length(size_t left)
{
    return left < LARGEST_TRANSFER ? left : LARGEST_TRANSFER;
}

int file_read(const struct file *file, uint64_t offset, void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = pread(file->descriptor, (char *)bytes + done,
                              transfer_length(length - done), (off_t)(offset + done));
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
        ssize_t count =
            write(descriptor, (const char *)part.bytes + done, transfer_length(part.length - done));
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

/* A file that is written beside another, to take its place. */
struct partial_file {
    char target[PATH_SIZE];
    char path[PATH_SIZE];
    int descriptor;
};

/* Errors are ignored, as some file systems have no owners or permissions. If the group cannot be
 * kept, the new group gets no more than everyone has. */
static void copy_permissions(int descriptor, const struct stat *old)
{
    mode_t mode = old->st_mode & 0777;
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old->st_gid) != 0)
        mode &= 0707 | (mode & 07) << 3;
    fchmod(descriptor, mode);
}

/* The lock tells others that the file has a writer, and the system drops it if that one dies. */
static int partial_create(struct partial_file *partial, const char *path)
{
    int error = path_follow(partial->target, path);
    if (error)
        return error;
    struct stat old;
    bool exists = stat(partial->target, &old) == 0;
    /* A link to a device, such as /dev/null, must not get the device replaced. */
    if (exists && !S_ISREG(old.st_mode) && strcmp(partial->target, path) != 0)
        return EINVAL;
    error = EEXIST;
    for (unsigned attempt = 0; error == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        error = error_of_length(snprintf(partial->path, PATH_SIZE, "%s" PARTIAL_MARK "%ld-%u",
                                         partial->target, (long)getpid(), attempt));
        if (error)
            return error;
        partial->descriptor =
            open(partial->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
        error = error_of(partial->descriptor);
    }
    if (error)
        return error;
    flock(partial->descriptor, LOCK_EX);
    if (exists)
        copy_permissions(partial->descriptor, &old);
    return 0;
}

/* On macOS, fsync() leaves the bytes in the drive's own cache. Not every file system has more. */
static int sync_to_disk(int descriptor)
{
#ifdef F_FULLFSYNC
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return 0;
#endif
    return error_of(fsync(descriptor));
}

static int partial_write(const struct partial_file *partial, const struct span *parts, size_t count,
                         bool durably)
{
    int error = 0;
    for (size_t i = 0; !error && i < count; i++)
        error = write_all(partial->descriptor, parts[i]);
    return error || !durably ? error : sync_to_disk(partial->descriptor);
}

/* Makes a rename durable. Errors are ignored: not every file system can sync a directory, and
 * without it a power cut only brings back the old file. */
static void sync_parent(const char *path)
{
    char parent[PATH_SIZE];
    path_parent(parent, path);
    int descriptor = open(parent, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

void file_remove_partials(const char *path)
{
    char target[PATH_SIZE];
    char parent[PATH_SIZE];
    if (path_follow(target, path) != 0)
        return;
    path_parent(parent, target);
    const char *name = target + parent_length(target);
    size_t length = strlen(name);
    DIR *directory = opendir(parent);
    if (!directory)
        return;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        char partial[PATH_SIZE];
        if (strncmp(entry->d_name, name, length) == 0 && file_is_partial(entry->d_name + length) &&
            path_join(partial, parent, entry->d_name) == 0)
            file_remove_abandoned(partial);
    }
    closedir(directory);
}

static int replace(const char *path, const struct span *parts, size_t count, bool durably)
{
    file_remove_partials(path);
    struct partial_file partial;
    int error = partial_create(&partial, path);
    if (error)
        return error;
    error = partial_write(&partial, parts, count, durably);
    if (!error)
        error = error_of(rename(partial.path, partial.target));
    if (error)
        unlink(partial.path);
    else if (durably)
        sync_parent(partial.target);
    int closing = error_of(close(partial.descriptor));
    return error ? error : closing;
}

int file_replace(const char *path, const struct span *parts, size_t count)
{
    return replace(path, parts, count, false);
}

int file_replace_durably(const char *path, const struct span *parts, size_t count)
{
    return replace(path, parts, count, true);
}

int file_remove(const char *path)
{
    return error_of(unlink(path));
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

static bool is_named(const struct file *file, const char *path)
{
    struct stat opened;
    struct stat named;
    return fstat(file->descriptor, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* A holder locks each new file before it renames it, and unlocks the old one only afterwards. So a
 * lock that is gained on a file that has lost its name means nothing, and is sought again. */
int file_lock(struct file_lock *lock, const char *path)
{
    for (unsigned attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        /* NFS gives an exclusive lock only to a writer. */
        struct file file;
        int error = open_regular(&file, path, O_RDWR) == 0 ? 0 : file_open(&file, path);
        if (error)
            return error;
        bool is_busy = flock(file.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!is_busy && is_named(&file, path)) {
            *lock = (struct file_lock){.is_held = true, .file = file};
            return 0;
        }
        file_close(&file);
        if (is_busy)
            break;
    }
    return EBUSY;
}

/* Unlike rename(), link() fails if the name is taken, so only one of two rivals makes the file. */
static int rename_unless_taken(const struct partial_file *partial)
{
    if (link(partial->path, partial->target) == 0) {
        unlink(partial->path);
        return 0;
    }
    /* Some file systems have no hard links. */
    if (errno == EEXIST || access(partial->target, F_OK) == 0)
        return EEXIST;
    return error_of(rename(partial->path, partial->target));
}

static void pass_lock_on(struct file_lock *lock, int descriptor)
{
    struct stat info;
    if (lock->is_held && lock->former_count < MOST_FORMER_FILES &&
        fstat(lock->file.descriptor, &info) == 0 && info.st_nlink > 0)
        lock->former[lock->former_count++] = lock->file.descriptor;
    else if (lock->is_held)
        file_close(&lock->file);
    lock->file = (struct file){.descriptor = descriptor};
    lock->is_held = true;
}

int file_replace_locked(struct file_lock *lock, const char *path, const struct span *parts,
                        size_t count)
{
    struct partial_file partial;
    int error = partial_create(&partial, path);
    if (error)
        return error;
    error = partial_write(&partial, parts, count, true);
    if (!error && lock->is_held && is_named(&lock->file, partial.target))
        error = error_of(rename(partial.path, partial.target));
    else if (!error)
        error = rename_unless_taken(&partial);
    if (error) {
        unlink(partial.path);
        close(partial.descriptor);
        return error;
    }
    sync_parent(partial.target);
    pass_lock_on(lock, partial.descriptor);
    return 0;
}

void file_unlock(struct file_lock *lock)
{
    if (lock->is_held)
        file_close(&lock->file);
    for (size_t i = 0; i < lock->former_count; i++)
        close(lock->former[i]);
    *lock = (struct file_lock){0};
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
