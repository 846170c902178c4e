/* Files and directories. Each int result is 0, or an errno value. On Windows, paths are UTF-8. */
#ifndef FIFTEEN_PLATFORM_FILES_H
#define FIFTEEN_PLATFORM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PATH_SIZE = 4096 };

/* Follows a file's name in that of its partial file: the one that is written to take its place. */
#define PARTIAL_MARK ".partial-"

struct file {
    int descriptor;
    uint64_t bytes;
};

/* Some bytes, which belong to somebody else. */
struct span {
    const void *bytes;
    size_t length;
};

int path_join(char path[PATH_SIZE], const char *directory, const char *name);

/* Opens a regular file for reading. */
int file_open(struct file *file, const char *path);
/* Reads all of `length` or fails. Safe on several threads at once. */
int file_read(const struct file *file, uint64_t offset, void *bytes, size_t length);
void file_close(struct file *file);

/* Writes under another name and then renames, so a reader sees the whole file or the old one. A
 * symbolic link is written through, even if it dangles. The file keeps its permissions and, as far
 * as this process may set them, its owner and group. Windows differs: it refuses a link that
 * dangles and a file that stays open, and keeps only the permissions. */
int file_replace(const char *path, const struct span *parts, size_t count);
/* The same, and the bytes reach the disk before the name does, so a power cut cannot corrupt it. */
int file_replace_durably(const char *path, const struct span *parts, size_t count);
int file_remove(const char *path);
/* Whether this is the suffix of a partial file: one that file_replace() has not yet renamed. */
bool file_is_partial(const char *suffix);
/* Removes a partial file, unless its writer is still at work. */
int file_remove_abandoned(const char *path);
/* Removes the partial files that processes left when they were killed while replacing this file. */
void file_remove_partials(const char *path);

enum { MOST_FORMER_FILES = 8 };

/* An exclusive lock on a file, under all of its names, that passes to each file that its holder
 * puts in that one's place. The system drops it if the process dies. On a file system that has no
 * locks, it excludes nobody. On Windows a hard link counts as another file. Start one zeroed. */
struct file_lock {
    bool is_held;
    struct file file; /* May be read until it is first replaced. */
#ifdef _WIN32
    struct file lock_file;
    uint64_t index; /* That of the file that is held, to tell it from one put in its place. */
#else
    /* Files that were replaced but still have a name, such as a hard link. They stay locked. */
    int former[MOST_FORMER_FILES];
    size_t former_count;
#endif
};

/* Opens and locks a regular file. Gives EBUSY at once if it is locked, even by this process. */
int file_lock(struct file_lock *lock, const char *path);
/* file_replace_durably() for the file that the lock holds. If the path names no file, this makes
 * one, and the lock then holds that. If it names any other file, this gives EEXIST. */
int file_replace_locked(struct file_lock *lock, const char *path, const struct span *parts,
                        size_t count);
void file_unlock(struct file_lock *lock);

/* Makes the directory, and its parents, if they are missing. */
int directory_create(const char *path);

typedef void (*file_visitor)(void *user, const char *name, uint64_t bytes);

/* Visits the regular files in order of name. A missing directory has none. */
int directory_visit(const char *path, file_visitor visit, void *user);

#endif
