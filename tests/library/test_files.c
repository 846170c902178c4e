/* Reading, replacing, locking and listing files, on any system. Each test has a new directory. */
#include "support/support.h"
#include "support/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static struct scratch_directory root;

static int create_root(void **state)
{
    (void)state;
    root = scratch_create();
    return 0;
}

static int remove_root(void **state)
{
    (void)state;
    scratch_remove(&root);
    return 0;
}

/* The result lasts until the next call. */
static const char *at(const char *name)
{
    static char path[PATH_SIZE];
    assert_int_equal(path_join(path, root.path, name), 0);
    return path;
}

static int put(const char *name, const char *text)
{
    return file_replace(at(name), &(struct span){text, strlen(text)}, 1);
}

static int put_locked(struct file_lock *lock, const char *name, const char *text)
{
    return file_replace_locked(lock, at(name), &(struct span){text, strlen(text)}, 1);
}

static void assert_holds(const char *name, const char *text)
{
    char found[32] = "";
    struct file file;
    assert_int_equal(file_open(&file, at(name)), 0);
    assert_int_equal(file.bytes, strlen(text));
    assert_int_equal(file_read(&file, 0, found, strlen(text)), 0);
    file_close(&file);
    assert_string_equal(found, text);
}

enum { LISTING_SIZE = 256 };

static void list_file(void *user, const char *name, uint64_t bytes)
{
    size_t length = strlen(user);
    snprintf((char *)user + length, LISTING_SIZE - length, "%s:%u ", name, (unsigned)bytes);
}

static void assert_lists(const char *directory, const char *expected)
{
    char listing[LISTING_SIZE] = "";
    assert_int_equal(directory_visit(at(directory), list_file, listing), 0);
    assert_string_equal(listing, expected);
}

/* As text, Windows would change the line ends and stop at the Ctrl-Z. */
static void every_byte_comes_back_as_it_was_written(void **state)
{
    (void)state;
    const struct span parts[] = {{"a\nb\r\n", 5}, {"", 0}, {"\032\0\377", 3}};
    assert_int_equal(put("file", "an older and longer text"), 0);
    assert_int_equal(file_replace_durably(at("file"), parts, COUNT(parts)), 0);
    struct file file;
    char found[8];
    assert_int_equal(file_open(&file, at("file")), 0);
    assert_int_equal(file.bytes, 8);
    assert_int_equal(file_read(&file, 1, found, 7), 0);
    assert_memory_equal(found, "\nb\r\n\032\0\377", 7);
    assert_int_equal(file_read(&file, 1, found, 8), EIO);
    assert_int_equal(file_read(&file, UINT64_C(1) << 32, found, 1), EIO);
    file_close(&file);
}

static void only_a_regular_file_opens(void **state)
{
    (void)state;
    struct file file;
    struct file_lock lock = {0};
    assert_int_equal(file_open(&file, at("missing")), ENOENT);
    assert_int_equal(file_open(&file, root.path), EINVAL);
    assert_int_equal(file_lock(&lock, root.path), EINVAL);
    assert_int_equal(file_lock(&lock, at("missing/file")), ENOENT);
    assert_int_equal(put("missing/file", "text"), ENOENT);
    assert_int_equal(file_remove(at("missing")), ENOENT);
    assert_lists("missing", "");
    assert_lists(".", "");
}

/* Windows has a limit of 260 characters on a path, unless it is asked not to. */
static void a_path_may_be_long_and_in_any_script(void **state)
{
    (void)state;
    char directory[512];
    char name[PATH_SIZE];
    snprintf(directory, sizeof directory, "%0200d/пятнашки/%0200d/", 1, 2);
    assert_int_equal(directory_create(at(directory)), 0);
    assert_int_equal(directory_create(at(directory)), 0);
    assert_int_equal(path_join(name, directory, "十五🧩"), 0);
    assert_int_equal(put(name, "first") | put(name, "second"), 0);
    assert_holds(name, "second");
    assert_lists(directory, "十五🧩:6 ");
    assert_int_equal(file_remove(at(name)), 0);
    assert_lists(directory, "");
}

static void files_are_listed_in_order_of_name(void **state)
{
    (void)state;
    assert_int_equal(put("c", "3") | put("a", "") | put("d", "four"), 0);
    assert_int_equal(directory_create(at("b")), 0);
    assert_lists(".", "a:0 c:1 d:4 ");
}

static void a_lock_excludes_rivals_and_leaves_nothing_behind(void **state)
{
    (void)state;
    struct file_lock lock = {0};
    struct file_lock rival = {0};
    assert_int_equal(directory_create(at("far")), 0);
    assert_int_equal(file_lock(&lock, at("file")), ENOENT);
    assert_int_equal(put_locked(&lock, "file", "first"), 0);
    assert_int_equal(put_locked(&rival, "file", "rival"), EEXIST);
    for (int round = 0; round < 3; round++) {
        assert_int_equal(file_lock(&rival, at("far/../file")), EBUSY);
        assert_int_equal(put_locked(&lock, "file", "later"), 0);
    }
    file_unlock(&lock);
    assert_int_equal(put_locked(&rival, "file", "rival"), EEXIST);

    char found[6] = "";
    assert_int_equal(file_lock(&rival, at("file")), 0);
    assert_int_equal(file_lock(&lock, at("file")), EBUSY);
    assert_int_equal(file_read(&rival.file, 0, found, 5), 0);
    assert_string_equal(found, "later");
    assert_int_equal(put_locked(&rival, "file", "the rival's"), 0);
    file_unlock(&rival);
    assert_lists(".", "file:11 ");
}

static void a_holder_makes_a_removed_file_again_but_spares_a_stranger(void **state)
{
    (void)state;
    struct file_lock lock = {0};
    assert_int_equal(put_locked(&lock, "file", "first"), 0);
    assert_int_equal(file_remove(at("file")), 0);
    assert_int_equal(put_locked(&lock, "file", "again"), 0);
    assert_holds("file", "again");
    assert_int_equal(put("file", "stranger"), 0);
    assert_int_equal(put_locked(&lock, "file", "later"), EEXIST);
    assert_holds("file", "stranger");
    file_unlock(&lock);
    assert_lists(".", "file:8 ");
}

/* Windows refuses to replace a file that is open. */
static void a_reader_keeps_the_whole_of_the_old_file(void **state)
{
    (void)state;
    struct file file;
    char found[4] = "";
    assert_int_equal(put("file", "old"), 0);
    assert_int_equal(file_open(&file, at("file")), 0);
    bool is_replaced = put("file", "newer") == 0;
    assert_int_equal(file_read(&file, 0, found, 3), 0);
    assert_string_equal(found, "old");
    file_close(&file);
    assert_lists(".", is_replaced ? "file:5 " : "file:3 ");
}

static void a_writer_clears_away_its_own_files_partial_files(void **state)
{
    (void)state;
    assert_int_equal(put("file.partial-1-0", "half") | put("files.partial-1-0", "half"), 0);
    assert_int_equal(put("file", "whole"), 0);
    assert_lists(".", "file:5 files.partial-1-0:4 ");
    assert_int_equal(file_remove_abandoned(at("files.partial-1-0")), 0);
    assert_lists(".", "file:5 ");
}

#define IN_A_DIRECTORY(test) cmocka_unit_test_setup_teardown(test, create_root, remove_root)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_DIRECTORY(every_byte_comes_back_as_it_was_written),
        IN_A_DIRECTORY(only_a_regular_file_opens),
        IN_A_DIRECTORY(a_path_may_be_long_and_in_any_script),
        IN_A_DIRECTORY(files_are_listed_in_order_of_name),
        IN_A_DIRECTORY(a_lock_excludes_rivals_and_leaves_nothing_behind),
        IN_A_DIRECTORY(a_holder_makes_a_removed_file_again_but_spares_a_stranger),
        IN_A_DIRECTORY(a_reader_keeps_the_whole_of_the_old_file),
        IN_A_DIRECTORY(a_writer_clears_away_its_own_files_partial_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
