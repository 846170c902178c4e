/* There are no files: none can be found, and none can be made. */
#include "platform/files.h"

#include <errno.h>

int file_open(struct file *file, const char *path)
{
    (void)path;
    *file = (struct file){.descriptor = -1};
    return ENOENT;
}

int file_read(const struct file *file, uint64_t offset, void *bytes, size_t length)
{
    (void)file, (void)offset, (void)bytes, (void)length;
    return EBADF;
}

void file_close(struct file *file)
{
    (void)file;
}

int file_replace(const char *path, const struct span *parts, size_t count)
{
    (void)path, (void)parts, (void)count;
    return EROFS;
}

int file_replace_durably(const char *path, const struct span *parts, size_t count)
{
    return file_replace(path, parts, count);
}

int file_remove(const char *path)
{
    (void)path;
    return ENOENT;
}

int file_remove_abandoned(const char *path)
{
    return file_remove(path);
}

void file_remove_partials(const char *path)
{
    (void)path;
}

int file_lock(struct file_lock *lock, const char *path)
{
    return file_open(&lock->file, path);
}

int file_replace_locked(struct file_lock *lock, const char *path, const struct span *parts,
                        size_t count)
{
    (void)lock;
    return file_replace(path, parts, count);
}

void file_unlock(struct file_lock *lock)
{
    (void)lock;
}

int directory_create(const char *path)
{
    (void)path;
    return EROFS;
}

int directory_visit(const char *path, file_visitor visit, void *user)
{
    (void)path, (void)visit, (void)user;
    return 0;
}
