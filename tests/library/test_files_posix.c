/* Replacing and locking files where there are links and owners. Each test has a new directory. */
#include "support/support.h"
#include "support/system.h"

#include "platform/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int enter_directory(void **state)
{
    static struct scratch_directory root;
    root = scratch_create();
    *state = &root;
    umask(022);
    return chdir(root.path) == 0 ? mkdir("far", 0777) : -1;
}

static int remove_directory(void **state)
{
    int result = chdir("/");
    scratch_remove(*state);
    return result;
}

static int put(const char *path, const char *text)
{
    return file_replace(path, &(struct span){text, strlen(text)}, 1);
}

static int put_locked(struct file_lock *lock, const char *path, const char *text)
{
    return file_replace_locked(lock, path, &(struct span){text, strlen(text)}, 1);
}

static void assert_holds(const char *path, const char *text)
{
    char found[32] = "";
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_non_null(fgets(found, sizeof found, file));
    fclose(file);
    assert_string_equal(found, text);
}

static struct stat facts_of(const char *path)
{
    struct stat facts;
    assert_int_equal(lstat(path, &facts), 0);
    return facts;
}

static void a_chain_of_links_is_written_through_even_if_it_dangles(void **state)
{
    const struct scratch_directory *root = *state;
    char absolute[PATH_SIZE];
    assert_int_equal(path_join(absolute, root->path, "far/second"), 0);
    assert_int_equal(symlink(absolute, "first") | symlink("third", "far/second"), 0);
    assert_int_equal(put("first", "new"), 0);
    assert_holds("far/third", "new");
    assert_int_equal(put("first", "newer"), 0);
    assert_holds("far/third", "newer");
    assert_true(S_ISLNK(facts_of("first").st_mode) && S_ISLNK(facts_of("far/second").st_mode));
}

static void a_link_that_leads_to_no_place_for_a_file_is_left_alone(void **state)
{
    (void)state;
    assert_int_equal(symlink("loop", "loop") | symlink("missing/file", "lost"), 0);
    assert_int_equal(mkfifo("pipe", 0666) | symlink("pipe", "piped"), 0);
    assert_int_equal(put("loop", "text"), ELOOP);
    assert_int_equal(put("lost", "text"), ENOENT);
    assert_int_equal(put("piped", "text"), EINVAL);
    assert_true(S_ISFIFO(facts_of("pipe").st_mode));
}

static void a_replaced_file_keeps_its_permissions_and_owner(void **state)
{
    (void)state;
    assert_int_equal(put("file", "first"), 0);
    assert_int_equal(facts_of("file").st_mode & 0777, 0644);
    assert_int_equal(geteuid() == 0 ? chown("file", 1234, 5678) : 0, 0);
    static const mode_t modes[] = {0600, 0666, 0440};
    for (size_t i = 0; i < COUNT(modes); i++) {
        assert_int_equal(chmod("file", modes[i]), 0);
        struct stat before = facts_of("file");
        assert_int_equal(put("file", "later"), 0);
        struct stat after = facts_of("file");
        assert_int_equal(after.st_mode, before.st_mode);
        assert_true(after.st_uid == before.st_uid && after.st_gid == before.st_gid);
    }
}

static void a_lock_covers_every_name_and_outlasts_replacement(void **state)
{
    (void)state;
    static const char *const names[] = {"file", "far/../file", "symbolic", "hard"};
    struct file_lock lock = {0};
    struct file_lock rival = {0};
    assert_int_equal(file_lock(&lock, "file"), ENOENT);
    assert_int_equal(put_locked(&lock, "file", "first"), 0);
    assert_int_equal(put_locked(&rival, "file", "rival"), EEXIST);
    assert_int_equal(symlink("file", "symbolic") | link("file", "hard"), 0);
    for (unsigned round = 0; round < 2 * MOST_FORMER_FILES; round++) {
        for (size_t i = 0; i < COUNT(names); i++)
            assert_int_equal(file_lock(&rival, names[i]), EBUSY);
        assert_int_equal(put_locked(&lock, "symbolic", "later"), 0);
    }
    assert_holds("file", "later");
    file_unlock(&lock);
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_int_equal(file_lock(&rival, names[i]), 0);
        file_unlock(&rival);
    }
}

static void partial_files_are_removed_from_beside_the_target(void **state)
{
    (void)state;
    assert_int_equal(symlink("far/file", "link"), 0);
    assert_int_equal(put("far/file.partial-1-0", "half") | put("far/files.partial-1-0", "half"), 0);
    assert_int_equal(put("link", "whole"), 0);
    assert_int_equal(access("far/file.partial-1-0", F_OK), -1);
    assert_holds("far/files.partial-1-0", "half");
}

#define IN_A_DIRECTORY(test)                                                                       \
    cmocka_unit_test_setup_teardown(test, enter_directory, remove_directory)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_DIRECTORY(a_chain_of_links_is_written_through_even_if_it_dangles),
        IN_A_DIRECTORY(a_link_that_leads_to_no_place_for_a_file_is_left_alone),
        IN_A_DIRECTORY(a_replaced_file_keeps_its_permissions_and_owner),
        IN_A_DIRECTORY(a_lock_covers_every_name_and_outlasts_replacement),
        IN_A_DIRECTORY(partial_files_are_removed_from_beside_the_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
