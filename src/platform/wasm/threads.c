/* There is one thread. Workers claim their work as they go, so the first does it all. */
#include "platform/threads.h"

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
