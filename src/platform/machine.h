/* What the machine offers: a clock, instruction sets, its limits, large blocks of memory, and
 * threads. */
#ifndef FIFTEEN_PLATFORM_MACHINE_H
#define FIFTEEN_PLATFORM_MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Seconds on the monotonic clock, since some fixed moment. */
double clock_seconds(void);

/* From the plainest to the widest. */
enum instruction_set { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_COUNT };

bool cpu_supports(enum instruction_set set);

/* A resource limit of the process, such as `ulimit -v` sets, in bytes. */
struct process_limit {
    uint64_t left;       /* After what is already mapped. UINT64_MAX if there is no limit. */
    uint64_t per_thread; /* What each further thread takes of it. */
};

struct machine_limits {
    unsigned processors; /* That the process may use, within any CPU quota; at least 1. */
    uint64_t memory;     /* The physical memory, or a container's limit if that is less. */
    struct process_limit address_space;
    struct process_limit data;
};

/* Reads a few small files of the kernel's, so keep the result. */
struct machine_limits machine_limits(void);

/* The limits that Linux control groups, version 1 or 2, put on this process, as in a container. */

/* Each is the tightest of the process's group and those above it, or UINT64_MAX if none is set. */
struct cgroup_limits {
    uint64_t memory;     /* In bytes. */
    uint64_t processors; /* The CPU quota, rounded up. */
};

/* `root` goes before every path that is read: "" but in tests. A file that is missing or malformed
 * sets no limit. */
struct cgroup_limits cgroup_limits(const char *root);

/* Large blocks of memory, straight from the system. */

enum page_use {
    PAGES_SPARSE, /* Mostly untouched, so pages should be small. */
    PAGES_DENSE,  /* Read at random, so pages should be huge. */
};

/* Zeroed memory that costs nothing until it is touched, or NULL. */
void *pages_allocate(size_t bytes, enum page_use use);

/* Gives back the memory behind part of a block, whose contents are no longer needed. Bytes that
 * were zero stay so. */
void pages_discard(void *part, size_t bytes);

/* Takes the size that was asked for. NULL is ignored. */
void pages_free(void *pages, size_t bytes);

/* Threads and locks. base/parallel.h builds loops on these. */

#if !defined __wasm__ && !defined _WIN32
#include <pthread.h>
#endif

enum { MAX_THREADS = 1024 };
/* A worker's stack is at least this large. By default, macOS would give it a quarter as much. */
enum { LEAST_STACK_BYTES = 2 << 20 };

typedef void (*thread_function)(void *shared, unsigned worker);

/* Calls `work` with worker numbers below `count`, and returns when all calls have. Worker 0 is the
 * calling thread. The system may refuse the others, so workers must claim their work as they go. */
void threads_run(unsigned count, thread_function work, void *shared);

/* Lets another thread have this processor, if one is waiting. */
void threads_yield(void);

/* The back-off between two polls: at least `shortest` seconds, and longer the more the caller has
 * `waited`, up to a few milliseconds. */
static inline double nap_length(double shortest, double waited)
{
    double seconds = waited / 16 < 0.005 ? waited / 16 : 0.005;
    return seconds > shortest ? seconds : shortest;
}

/* Sleeps for nap_length(), and returns that. */
double threads_nap(double shortest, double waited);

#if defined __wasm__ || defined _WIN32
struct lock {
    void *state; /* On Windows, an SRWLOCK. */
};

#define LOCK_INITIALIZER                                                                           \
    {                                                                                              \
        0                                                                                          \
    }
#else
struct lock {
    pthread_mutex_t mutex;
};

#define LOCK_INITIALIZER                                                                           \
    {                                                                                              \
        PTHREAD_MUTEX_INITIALIZER                                                                  \
    }
#endif

void lock_acquire(struct lock *lock);
void lock_release(struct lock *lock);

#endif
