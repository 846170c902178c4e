/* Files, through the Windows API. Paths arrive in UTF-8, whatever the process's code page.
 *
 * Windows will not rename onto a file that is open. So a lock cannot be on the file that it guards,
 * as it is under POSIX: it is a second file beside that one, which its holder opens without sharing
 * and the system deletes once it is closed. */
#include "platform/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include <aclapi.h>

#define LOCK_SUFFIX ".fifteen-lock"
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

enum { MOST_ATTEMPTS = 1000, LONGEST_PAUSE_MS = 256, LARGEST_TRANSFER = 1 << 24 };
/* A name has up to 255 units of UTF-16, and each takes up to three bytes of UTF-8. */
enum { NAME_SIZE = 3 * MAX_PATH };

static int last_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    default:
        return EIO;
    }
}

static int error_of(BOOL succeeded)
{
    return succeeded ? 0 : last_error();
}

/* Virus scanners and indexers open new files for a moment, and meanwhile others are refused. After
 * such an error this pauses, for longer each time, until it has waited half a second in all. */
static bool should_retry(int error, DWORD *pause_ms)
{
    if ((error != EACCES && error != EBUSY) || *pause_ms >= LONGEST_PAUSE_MS)
        return false;
    *pause_ms = *pause_ms > 0 ? 2 * *pause_ms : 1;
    Sleep(*pause_ms);
    return true;
}

/* Converting and taking apart paths. */

/* An absolute path in UTF-16. It begins with \\?\, which lifts the limit of 260 characters. */
struct wide_path {
    wchar_t text[PATH_SIZE];
};

static int path_append(struct wide_path *path, const wchar_t *more)
{
    size_t length = wcslen(path->text);
    size_t added = wcslen(more);
    if (length + added >= PATH_SIZE)
        return ENAMETOOLONG;
    wmemcpy(path->text + length, more, added + 1);
    return 0;
}

static int path_widen(struct wide_path *wide, const char *path)
{
    wchar_t given[PATH_SIZE];
    wchar_t full[PATH_SIZE];
    *wide->text = L'\0';
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, PATH_SIZE))
        return last_error();
    DWORD length = GetFullPathNameW(given, PATH_SIZE, full, NULL);
    if (length == 0 || length >= PATH_SIZE)
        return length == 0 ? ENOENT : ENAMETOOLONG;
    if (wcsncmp(full, L"\\\\?\\", 4) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0)
        return path_append(wide, full);
    bool is_on_server = wcsncmp(full, L"\\\\", 2) == 0;
    path_append(wide, is_on_server ? L"\\\\?\\UNC" : L"\\\\?\\");
    return path_append(wide, is_on_server ? full + 1 : full);
}

/* The part after the last backslash. */
static wchar_t *path_name(struct wide_path *path)
{
    return wcsrchr(path->text, L'\\') + 1;
}

/* Opening and reading. A handle has only 32 significant bits, so it serves as a descriptor. */

static HANDLE handle_of(const struct file *file)
{
    return LongToHandle(file->descriptor);
}

/* With no `access`, the file can only be asked about. */
static int open_regular(struct file *file, const struct wide_path *path, DWORD access)
{
    HANDLE handle = CreateFileW(path->text, access, SHARE_ALL, NULL, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, NULL);
    *file = (struct file){.descriptor = HandleToLong(handle)};
    if (handle == INVALID_HANDLE_VALUE)
        return last_error();
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &info) ||
        info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        file_close(file);
        return EINVAL;
    }
    file->bytes = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    return 0;
}

int file_open(struct file *file, const char *path)
{
    struct wide_path wide;
    *file = (struct file){.descriptor = -1};
    int error = path_widen(&wide, path);
    return error ? error : open_regular(file, &wide, GENERIC_READ);
}

static DWORD transfer_length(size_t left)
{
    return left < LARGEST_TRANSFER ? (DWORD)left : LARGEST_TRANSFER;
}

int file_read(const struct file *file, uint64_t offset, void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        OVERLAPPED at = {.Offset = (DWORD)(offset + done),
                         .OffsetHigh = (DWORD)((offset + done) >> 32)};
        DWORD count;
        if (!ReadFile(handle_of(file), (char *)bytes + done, transfer_length(length - done), &count,
                      &at))
            return last_error();
        if (count == 0)
            return EIO;
        done += count;
    }
    return 0;
}

void file_close(struct file *file)
{
    if (handle_of(file) != INVALID_HANDLE_VALUE)
        CloseHandle(handle_of(file));
    file->descriptor = -1;
}

/* Follows symbolic links to the file that they end at. A link that dangles gives ENOENT. */
static int path_follow(struct wide_path *target, const char *path)
{
    int error = path_widen(target, path);
    if (error)
        return error;
    struct file file;
    error = open_regular(&file, target, 0);
    if (error == ENOENT && GetFileAttributesW(target->text) == INVALID_FILE_ATTRIBUTES)
        return 0;
    if (error)
        return error;
    /* Some drivers, such as those of RAM disks, cannot say. */
    struct wide_path final;
    DWORD length = GetFinalPathNameByHandleW(handle_of(&file), final.text, PATH_SIZE, 0);
    if (length > 0 && length < PATH_SIZE)
        *target = final;
    file_close(&file);
    return 0;
}

/* Removing files, and the partial files of writers that died. */

int file_remove(const char *path)
{
    struct wide_path wide;
    int error = path_widen(&wide, path);
    if (error)
        return error;
    DWORD pause_ms = 0;
    do
        error = error_of(DeleteFileW(wide.text));
    while (should_retry(error, &pause_ms));
    return error;
}

/* A writer does not share the right to delete its partial file. */
int file_remove_abandoned(const char *path)
{
    struct wide_path wide;
    int error = path_widen(&wide, path);
    return error ? error : error_of(DeleteFileW(wide.text));
}

void file_remove_partials(const char *path)
{
    struct wide_path partial;
    if (path_follow(&partial, path) != 0 || path_append(&partial, L"" PARTIAL_MARK "*") != 0)
        return;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(partial.text, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        *path_name(&partial) = L'\0';
        if (path_append(&partial, entry.cFileName) == 0)
            DeleteFileW(partial.text);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

/* Replacing a file whole, by renaming a partial file onto it. */

/* Makes a file beside the target, with the target's access control list if there is one. */
static int partial_create(HANDLE *partial, const struct wide_path *target)
{
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    if (GetNamedSecurityInfoW(target->text, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL,
                              NULL, NULL, &security.lpSecurityDescriptor) != ERROR_SUCCESS)
        security.lpSecurityDescriptor = NULL;
    int error = EEXIST;
    for (unsigned attempt = 0; error == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        wchar_t suffix[64];
        swprintf(suffix, sizeof suffix / sizeof *suffix, L"" PARTIAL_MARK "%lu-%u",
                 GetCurrentProcessId(), attempt);
        struct wide_path path = *target;
        error = path_append(&path, suffix);
        if (error)
            break;
        *partial = CreateFileW(path.text, GENERIC_WRITE | DELETE, FILE_SHARE_READ, &security,
                               CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        error = error_of(*partial != INVALID_HANDLE_VALUE);
    }
    LocalFree(security.lpSecurityDescriptor);
    return error;
}

static int write_all(HANDLE partial, struct span part)
{
    for (size_t done = 0; done < part.length;) {
        DWORD count;
        if (!WriteFile(partial, (const char *)part.bytes + done,
                       transfer_length(part.length - done), &count, NULL))
            return last_error();
        done += count;
    }
    return 0;
}

/* The file is renamed while it is open, so nobody can take it for an abandoned one. */
static int partial_rename(HANDLE partial, const struct wide_path *target, bool may_overwrite)
{
    union {
        FILE_RENAME_INFO info;
        char bytes[sizeof(FILE_RENAME_INFO) + sizeof *target];
    } request = {.bytes = ""};
    request.info.ReplaceIfExists = may_overwrite;
    request.info.FileNameLength = (DWORD)(wcslen(target->text) * sizeof(wchar_t));
    memcpy(request.bytes + offsetof(FILE_RENAME_INFO, FileName), target->text,
           request.info.FileNameLength);
    int error;
    DWORD pause_ms = 0;
    do
        error =
            error_of(SetFileInformationByHandle(partial, FileRenameInfo, &request, sizeof request));
    while (should_retry(error, &pause_ms));
    return error;
}

struct new_contents {
    const struct span *parts;
    size_t count;
    bool is_durable;
    bool may_overwrite;
};

static int replace_target(const struct wide_path *target, struct new_contents contents)
{
    HANDLE partial;
    int error = partial_create(&partial, target);
    if (error)
        return error;
    for (size_t i = 0; !error && i < contents.count; i++)
        error = write_all(partial, contents.parts[i]);
    if (!error && contents.is_durable)
        error = error_of(FlushFileBuffers(partial));
    if (!error)
        error = partial_rename(partial, target, contents.may_overwrite);
    FILE_DISPOSITION_INFO deletion = {TRUE};
    if (error)
        SetFileInformationByHandle(partial, FileDispositionInfo, &deletion, sizeof deletion);
    else if (contents.is_durable)
        FlushFileBuffers(partial); /* This time for its name. */
    CloseHandle(partial);
    return error;
}

static int replace(const char *path, const struct span *parts, size_t count, bool durably)
{
    file_remove_partials(path);
    struct wide_path target;
    int error = path_follow(&target, path);
    return error ? error
                 : replace_target(&target, (struct new_contents){parts, count, durably, true});
}

int file_replace(const char *path, const struct span *parts, size_t count)
{
    return replace(path, parts, count, false);
}

int file_replace_durably(const char *path, const struct span *parts, size_t count)
{
    return replace(path, parts, count, true);
}

/* Files that are locked against other processes. */

/* A file's number on its volume, or 0 if there is no such file. */
static uint64_t file_index(const struct wide_path *path)
{
    struct file file;
    BY_HANDLE_FILE_INFORMATION info = {0};
    if (open_regular(&file, path, 0) == 0)
        GetFileInformationByHandle(handle_of(&file), &info);
    file_close(&file);
    return (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow;
}

/* Where no lock file can be made, as in a read-only directory, the lock excludes nobody. */
static int lock_target(struct file_lock *lock, const struct wide_path *target)
{
    struct wide_path path = *target;
    int error = path_append(&path, L"" LOCK_SUFFIX);
    if (error)
        return error;
    HANDLE handle;
    DWORD pause_ms = 0;
    /* Access is also denied while the last holder's file is being deleted. */
    do {
        handle = CreateFileW(path.text, GENERIC_WRITE | DELETE, 0, NULL, OPEN_ALWAYS,
                             FILE_FLAG_DELETE_ON_CLOSE, NULL);
        error = error_of(handle != INVALID_HANDLE_VALUE);
    } while (error == EACCES && should_retry(error, &pause_ms));
    if (error && error != EACCES && error != EROFS)
        return error;
    *lock = (struct file_lock){.is_held = true,
                               .file.descriptor = -1,
                               .lock_file.descriptor = HandleToLong(handle),
                               .index = file_index(target)};
    return 0;
}

int file_lock(struct file_lock *lock, const char *path)
{
    struct wide_path target;
    int error = path_follow(&target, path);
    if (!error)
        error = lock_target(lock, &target);
    if (!error && (error = open_regular(&lock->file, &target, GENERIC_READ)))
        file_unlock(lock);
    return error;
}

int file_replace_locked(struct file_lock *lock, const char *path, const struct span *parts,
                        size_t count)
{
    bool was_held = lock->is_held;
    if (was_held)
        file_close(&lock->file);
    struct wide_path target;
    int error = path_follow(&target, path);
    if (!error && !was_held)
        error = lock_target(lock, &target);
    if (error)
        return error == EBUSY && !was_held ? EEXIST : error;
    bool is_ours = was_held && file_index(&target) == lock->index;
    error = replace_target(&target, (struct new_contents){parts, count, true, is_ours});
    if (!error)
        lock->index = file_index(&target);
    else if (!was_held)
        file_unlock(lock);
    return error;
}

void file_unlock(struct file_lock *lock)
{
    if (lock->is_held) {
        file_close(&lock->file);
        file_close(&lock->lock_file);
    }
    *lock = (struct file_lock){0};
}

/* Making and listing directories. */

/* Makes the parents only if they prove to be missing, as a drive or a share cannot be made. */
static int create_with_parents(struct wide_path *path)
{
    if (GetFileAttributesW(path->text) != INVALID_FILE_ATTRIBUTES)
        return 0;
    int error = error_of(CreateDirectoryW(path->text, NULL));
    wchar_t *separator = wcsrchr(path->text, L'\\');
    if (error == ENOENT && separator > path->text + strlen("\\\\?\\")) {
        *separator = L'\0';
        error = create_with_parents(path);
        *separator = L'\\';
        if (!error)
            error = error_of(CreateDirectoryW(path->text, NULL));
    }
    return error == EEXIST ? 0 : error;
}

int directory_create(const char *path)
{
    struct wide_path wide;
    int error = path_widen(&wide, path);
    return error ? error : create_with_parents(&wide);
}

struct name_list {
    char (*names)[NAME_SIZE];
    size_t count;
    size_t capacity;
};

/* A name that is not valid Unicode is left out, as no path in UTF-8 could reach it. */
static int add_name(struct name_list *list, const wchar_t *name)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        void *names = realloc(list->names, list->capacity * NAME_SIZE);
        if (!names)
            return ENOMEM;
        list->names = names;
    }
    list->count += WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, name, -1,
                                       list->names[list->count], NAME_SIZE, NULL, NULL) > 0;
    return 0;
}

static int list_names(struct name_list *list, const char *directory)
{
    char pattern[PATH_SIZE];
    struct wide_path wide;
    int error = path_join(pattern, directory, "*");
    if (error || (error = path_widen(&wide, pattern)))
        return error;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide.text, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return last_error();
    do
        error = add_name(list, entry.cFileName);
    while (!error && FindNextFileW(search, &entry));
    FindClose(search);
    return error;
}

static int by_name(const void *first, const void *second)
{
    return strcmp(first, second);
}

int directory_visit(const char *path, file_visitor visit, void *user)
{
    struct name_list list = {0};
    int error = list_names(&list, path);
    if (list.count > 0)
        qsort(list.names, list.count, NAME_SIZE, by_name);
    for (size_t i = 0; !error && i < list.count; i++) {
        char joined[PATH_SIZE];
        struct wide_path wide;
        struct file file;
        if (path_join(joined, path, list.names[i]) || path_widen(&wide, joined) ||
            open_regular(&file, &wide, 0))
            continue;
        file_close(&file);
        visit(user, list.names[i], file.bytes);
    }
    free(list.names);
    return error == ENOENT ? 0 : error;
}
