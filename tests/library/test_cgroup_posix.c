/* The limits of control groups, on made-up files. */
#include "support/support.h"
#include "support/system.h"

#include "platform/files.h"
#include "platform/machine.h"

#include <stdio.h>
#include <string.h>

#define NONE UINT64_MAX
#define GROUPS "proc/self/cgroup"
#define MOUNTS "proc/self/mountinfo"
#define MOUNT_V2 "30 1 0:26 / /sys/cg rw shared:4 master:2 - cgroup2 cgroup2 rw,nsdelegate\n"

struct fake_file {
    const char *path;
    const char *text;
};

/* The list ends with a NULL path. */
static void assert_limits(uint64_t memory, uint64_t processors, const struct fake_file *files)
{
    struct scratch_directory root = scratch_create();
    for (; files->path; files++) {
        char path[PATH_SIZE];
        assert_int_equal(path_join(path, root.path, files->path), 0);
        char *slash = strrchr(path, '/');
        *slash = '\0';
        assert_int_equal(directory_create(path), 0);
        *slash = '/';
        struct span text = {files->text, strlen(files->text)};
        assert_int_equal(file_replace(path, &text, 1), 0);
    }
    struct cgroup_limits limits = cgroup_limits(root.path);
    scratch_remove(&root);
    assert_int_equal(limits.memory, memory);
    assert_int_equal(limits.processors, processors);
}

#define ASSERT_LIMITS(memory, processors, ...)                                                     \
    assert_limits(memory, processors, (const struct fake_file[]){__VA_ARGS__, {NULL, NULL}})

static void version_2_gives_the_tightest_limit_of_nested_groups(void **state)
{
    (void)state;
    ASSERT_LIMITS(300, 2, {GROUPS, "0::/\n"}, {MOUNTS, MOUNT_V2}, {"sys/cg/memory.max", "300\n"},
                  {"sys/cg/cpu.max", "150000 100000\n"});
    ASSERT_LIMITS(200, 1, {GROUPS, "0::/a/b:c/d\n"}, {MOUNTS, MOUNT_V2},
                  {"sys/cg/a/memory.max", "500\n"}, {"sys/cg/a/cpu.max", "20000 100000\n"},
                  {"sys/cg/a/b:c/memory.high", "200\n"}, {"sys/cg/a/b:c/d/memory.max", "max\n"},
                  {"sys/cg/a/b:c/d/cpu.max", "400000 100000\n"},
                  {"sys/cg/a/other/memory.max", "1\n"}, {"sys/memory.max", "1\n"});
}

static void version_1_has_a_hierarchy_for_each_controller(void **state)
{
    (void)state;
    static const char groups[] = "5:cpuset:/\n4:memory:/box\\x2d1/job\n3:cpu,cpuacct:/box\n0::/\n";
    /* As in a container, each mount shows only the container's own group. */
    static const char mounts[] =
        "20 1 8:1 / / rw - ext4 /dev/sda1 rw,memory\n"
        "21 1 0:21 / /cpuset rw - cgroup cgroup rw,cpuset\n"
        "22 1 0:22 /box\\134x2d1 /my\\040memory rw - cgroup cgroup rw,memory\n"
        "23 1 0:23 /bo /wrong rw - cgroup cgroup rw,cpu,cpuacct\n"
        "24 1 0:23 /box /cpu rw - cgroup cgroup rw,cpu,cpuacct";
    ASSERT_LIMITS(700, 3, {GROUPS, groups}, {MOUNTS, mounts},
                  {"my memory/memory.limit_in_bytes", "9223372036854771712\n"},
                  {"my memory/job/memory.limit_in_bytes", "700\n"},
                  {"cpu/cpu.cfs_quota_us", "150000\n"}, {"cpu/cpu.cfs_period_us", "50000\n"},
                  {"cpuset/cpu.cfs_quota_us", "1\n"}, {"cpuset/cpu.cfs_period_us", "1\n"},
                  {"wrongx/cpu.cfs_quota_us", "1\n"}, {"wrongx/cpu.cfs_period_us", "1\n"});
    ASSERT_LIMITS(NONE, NONE, {GROUPS, groups}, {MOUNTS, mounts}, {"cpu/cpu.cfs_quota_us", "-1\n"},
                  {"cpu/cpu.cfs_period_us", "50000\n"});
}

static void missing_or_malformed_files_set_no_limit(void **state)
{
    (void)state;
    ASSERT_LIMITS(NONE, NONE, {"unrelated", ""});
    ASSERT_LIMITS(NONE, NONE, {GROUPS, "\n::\nnonsense"}, {MOUNTS, "\n1 2\n- - -\n\\"});
    ASSERT_LIMITS(NONE, NONE, {GROUPS, "0::/\n"}, {MOUNTS, MOUNT_V2},
                  {"sys/cg/memory.max", "12x\n"}, {"sys/cg/memory.high", ""},
                  {"sys/cg/cpu.max", "100 0\n"});

    /* A layered file system's options can make a line of any length. */
    char mounts[3 * PATH_SIZE];
    snprintf(mounts, sizeof mounts, "9 1 0:9 / / rw - overlay overlay %0*d\n" MOUNT_V2,
             2 * PATH_SIZE, 0);
    ASSERT_LIMITS(300, NONE, {GROUPS, "0::/\n"}, {MOUNTS, mounts}, {"sys/cg/memory.max", "300"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_gives_the_tightest_limit_of_nested_groups),
        cmocka_unit_test(version_1_has_a_hierarchy_for_each_controller),
        cmocka_unit_test(missing_or_malformed_files_set_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
