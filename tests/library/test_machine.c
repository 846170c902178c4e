/* The defaults that follow the machine: control groups, on made-up files, and what comes of them.
 */
#include "support/support.h"

#include "base/context.h"
#include "platform/files.h"
#include "platform/machine.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NONE UINT64_MAX
#define MB UINT64_C(1000000)
#define GROUPS "proc/self/cgroup"
#define MOUNTS "proc/self/mountinfo"
#define MOUNT_V2 "30 1 0:26 / /sys/cg rw shared:4 master:2 - cgroup2 cgroup2 rw,nsdelegate\n"

struct fake_file {
    const char *path;
    const char *text;
};

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info, (void)type, (void)walk;
    return remove(path);
}

/* The list ends with a NULL path. */
static void assert_limits(uint64_t memory, uint64_t processors, const struct fake_file *files)
{
    char root[] = "/tmp/fifteen-cgroup-XXXXXX";
    assert_non_null(mkdtemp(root));
    for (; files->path; files++) {
        char path[PATH_SIZE];
        assert_int_equal(path_join(path, root, files->path), 0);
        char *slash = strrchr(path, '/');
        *slash = '\0';
        assert_int_equal(directory_create(path), 0);
        *slash = '/';
        struct span text = {files->text, strlen(files->text)};
        assert_int_equal(file_replace(path, &text, 1), 0);
    }
    struct cgroup_limits limits = cgroup_limits(root);
    assert_int_equal(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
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

static void defaults_fit_the_machine(void **state)
{
    (void)state;
    static const struct {
        struct machine_limits machine;
        unsigned threads_asked, threads;
        uint64_t memory;
    } cases[] = {
        {{8, 16000 * MB, {NONE, 0}, {NONE, 0}}, 0, 8, 1000 * MB},
        {{4096, NONE, {NONE, 0}, {NONE, 0}}, 0, 1024, 1000 * MB},
        {{2, 512 * MB, {NONE, 0}, {NONE, 0}}, 16, 16, 256 * MB},
        {{64, NONE, {200 * MB, 80 * MB}, {NONE, 0}}, 0, 2, 90 * MB},
        {{64, NONE, {200 * MB, 80 * MB}, {NONE, 0}}, 1, 1, 150 * MB},
        {{64, NONE, {200 * MB, 80 * MB}, {NONE, 0}}, 64, 64, 37 * MB},
        {{4, NONE, {NONE, 0}, {104 * MB, 8 * MB}}, 0, 4, 60 * MB},
        {{4, NONE, {0, 80 * MB}, {NONE, 0}}, 0, 1, MB},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fifteen_context context = {.options.threads = cases[i].threads_asked};
        context_fit_machine(&context, &cases[i].machine);
        assert_int_equal(fifteen_context_threads(&context), cases[i].threads);
        assert_int_equal(fifteen_context_memory(&context), cases[i].memory);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_gives_the_tightest_limit_of_nested_groups),
        cmocka_unit_test(version_1_has_a_hierarchy_for_each_controller),
        cmocka_unit_test(missing_or_malformed_files_set_no_limit),
        cmocka_unit_test(defaults_fit_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
