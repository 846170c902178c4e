/* The machine, through POSIX calls. cgroup.c reads the limits of a container. */
#include "platform/machine.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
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
    return bytes > LEAST_STACK_BYTES ? bytes : LEAST_STACK_BYTES;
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

enum { HUGE_PAGE = 2 << 20 };

static size_t whole_pages(size_t bytes)
{
    return (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

void *pages_allocate(size_t bytes, enum page_use use)
{
    size_t size = whole_pages(bytes);
    char *mapped =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;

    /* Only aligned ranges get huge pages, so trim the spare one from both ends. */
    size_t lead = whole_pages((uintptr_t)mapped) - (uintptr_t)mapped;
    if (lead > 0)
        munmap(mapped, lead);
    munmap(mapped + lead + size, HUGE_PAGE - lead);
#ifdef MADV_HUGEPAGE
    /* The kernel zeroes a whole huge page at its first use, which a small block does not repay. */
    int huge = use == PAGES_DENSE && bytes >= HUGE_PAGE / 4;
    madvise(mapped + lead, size, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#else
    (void)use;
#endif
    return mapped + lead;
}

void pages_discard(void *part, size_t bytes)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t lead = (page - (uintptr_t)part % page) % page;
#ifdef __linux__
    int advice = MADV_DONTNEED;
#else
    int advice = MADV_FREE; /* Elsewhere MADV_DONTNEED keeps the contents. */
#endif
    if (bytes > lead)
        madvise((char *)part + lead, (bytes - lead) / page * page, advice);
}

void pages_free(void *pages, size_t bytes)
{
    if (pages)
        munmap(pages, whole_pages(bytes));
}

struct thread_start {
    pthread_t thread;
    thread_function work;
    void *shared;
    unsigned number;
};

static void *run_worker(void *argument)
{
    const struct thread_start *worker = argument;
    worker->work(worker->shared, worker->number);
    return NULL;
}

static bool start_worker(struct thread_start *worker)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, thread_stack_bytes());
    bool has_started = pthread_create(&worker->thread, &attributes, run_worker, worker) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void threads_run(unsigned count, thread_function work, void *shared)
{
    struct thread_start workers[MAX_THREADS];
    unsigned started = 1;
    for (; started < count && started < MAX_THREADS; started++) {
        struct thread_start *worker = &workers[started];
        *worker = (struct thread_start){.work = work, .shared = shared, .number = started};
        if (!start_worker(worker))
            break;
    }
    work(shared, 0);
    for (unsigned i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
}

void threads_yield(void)
{
    sched_yield();
}

double threads_nap(double shortest, double waited)
{
    double seconds = nap_length(shortest, waited);
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
    return seconds;
}

void lock_acquire(struct lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void lock_release(struct lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}
