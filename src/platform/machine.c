#include "platform/machine.h"

#include "platform/cgroup.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool cpu_supports(enum instruction_set set)
{
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (set == ISA_AVX2)
        return avx2;
    if (set == ISA_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq");
#endif
    return set == ISA_PORTABLE;
}

static unsigned count_processors(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

static uint64_t page_bytes(void)
{
    return (uint64_t)sysconf(_SC_PAGESIZE);
}

static uint64_t physical_memory(void)
{
    long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (uint64_t)pages * page_bytes() : UINT64_MAX;
}

/* Fields of /proc/self/statm. */
enum statm_field { STATM_MAPPED = 0, STATM_DATA = 5 };

/* In bytes, or 0 on a system that has no such file. */
static uint64_t read_statm(enum statm_field field)
{
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    char line[160];
    char *next = fgets(line, sizeof line, file);
    uint64_t pages = 0;
    for (unsigned i = 0; next && i <= field; i++)
        pages = strtoull(next, &next, 10);
    fclose(file);
    return pages * page_bytes();
}

static uint64_t thread_stack_bytes(void)
{
    pthread_attr_t defaults;
    size_t bytes = 0;
    if (pthread_attr_init(&defaults) == 0) {
        pthread_attr_getstacksize(&defaults, &bytes);
        pthread_attr_destroy(&defaults);
    }
    return bytes;
}

static struct process_limit read_process_limit(bool is_address_space)
{
    /* glibc reserves this much address space for each thread's malloc arena. */
    static const uint64_t arena_bytes = 64 << 20;
    struct rlimit limit;
    if (getrlimit(is_address_space ? RLIMIT_AS : RLIMIT_DATA, &limit) != 0 ||
        limit.rlim_cur == RLIM_INFINITY)
        return (struct process_limit){.left = UINT64_MAX};
    uint64_t used = read_statm(is_address_space ? STATM_MAPPED : STATM_DATA);
    return (struct process_limit){
        .left = limit.rlim_cur > used ? limit.rlim_cur - used : 0,
        .per_thread = thread_stack_bytes() + (is_address_space ? arena_bytes : 0),
    };
}

struct machine_limits machine_limits(void)
{
    struct cgroup_limits group = cgroup_limits("");
    unsigned processors = count_processors();
    uint64_t memory = physical_memory();
    return (struct machine_limits){
        .processors = group.processors < processors ? (unsigned)group.processors : processors,
        .memory = group.memory < memory ? group.memory : memory,
        .address_space = read_process_limit(true),
        .data = read_process_limit(false),
    };
}
