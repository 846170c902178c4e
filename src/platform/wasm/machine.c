/* There is one processor, and the browser does not say how much memory it will give. */
#include "platform/machine.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

struct machine_limits machine_limits(void)
{
    return (struct machine_limits){.processors = 1,
                                   .memory = UINT64_MAX,
                                   .address_space.left = UINT64_MAX,
                                   .data.left = UINT64_MAX};
}

/* Memory is one array that never shrinks, so large blocks come from the heap like any other. */

enum { CACHE_LINE = 64 };

void *pages_allocate(size_t bytes, enum page_use use)
{
    (void)use;
    void *pages;
    return posix_memalign(&pages, CACHE_LINE, bytes) == 0 ? memset(pages, 0, bytes) : NULL;
}

void pages_discard(void *part, size_t bytes)
{
    (void)part;
    (void)bytes;
}

void pages_free(void *pages, size_t bytes)
{
    (void)bytes;
    free(pages);
}

/* There is one thread. Workers claim their work as they go, so the first does it all. */

void threads_run(unsigned count, thread_function work, void *shared)
{
    (void)count;
    work(shared, 0);
}

void threads_yield(void)
{
}

double threads_nap(double shortest, double waited)
{
    (void)waited;
    return shortest;
}

void lock_acquire(struct lock *lock)
{
    (void)lock;
}

void lock_release(struct lock *lock)
{
    (void)lock;
}
