#include "support/system.h"

#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

struct scratch_directory scratch_create(void)
{
    wchar_t parent[MAX_PATH];
    wchar_t path[MAX_PATH];
    assert_true(GetTempPathW(MAX_PATH, parent));
    for (unsigned attempt = 0;; attempt++) {
        swprintf(path, MAX_PATH, L"%lsfifteen-test-%lu-%u", parent, GetCurrentProcessId(), attempt);
        if (CreateDirectoryW(path, NULL))
            break;
        assert_int_equal(GetLastError(), ERROR_ALREADY_EXISTS);
    }
    struct scratch_directory scratch;
    assert_true(WideCharToMultiByte(CP_UTF8, 0, path, -1, scratch.path, PATH_SIZE, NULL, NULL));
    return scratch;
}

static void remove_tree(const wchar_t *path)
{
    wchar_t child[PATH_SIZE];
    WIN32_FIND_DATAW entry;
    swprintf(child, PATH_SIZE, L"%ls\\*", path);
    HANDLE search = FindFirstFileW(child, &entry);
    do {
        swprintf(child, PATH_SIZE, L"%ls\\%ls", path, entry.cFileName);
        if (!(entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
            assert_true(DeleteFileW(child));
        else if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            remove_tree(child);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    assert_true(RemoveDirectoryW(path));
}

void scratch_remove(const struct scratch_directory *scratch)
{
    wchar_t path[PATH_SIZE] = L"\\\\?\\"; /* This lets the paths beneath be of any length. */
    assert_true(MultiByteToWideChar(CP_UTF8, 0, scratch->path, -1, path + 4, PATH_SIZE - 4));
    remove_tree(path);
}
#else
#include <ftw.h>
#include <unistd.h>

struct scratch_directory scratch_create(void)
{
    struct scratch_directory scratch;
    const char *parent = getenv("TMPDIR");
    assert_int_equal(path_join(scratch.path, parent ? parent : "/tmp", "fifteen-test-XXXXXX"), 0);
    assert_non_null(mkdtemp(scratch.path));
    return scratch;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

void scratch_remove(const struct scratch_directory *scratch)
{
    assert_int_equal(nftw(scratch->path, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}
#endif

bool fits_pattern(const char *pattern, const char *text)
{
    const char *after_star = NULL;
    const char *star_end = NULL; /* Of the text that the last * stands for so far. */
    while (*text) {
        bool is_escaped = *pattern == '\\';
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*pattern == '?' || pattern[is_escaped] == *text) {
            pattern += 1 + is_escaped;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    while (*pattern == '*')
        pattern++;
    return !*pattern;
}
