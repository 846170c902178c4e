#include "platform/threads.h"

#include <math.h>
#include <sched.h>
#include <time.h>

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

void threads_run(unsigned count, thread_function work, void *shared)
{
    struct thread_start workers[MAX_THREADS];
    unsigned started = 1;
    for (; started < count && started < MAX_THREADS; started++) {
        struct thread_start *worker = &workers[started];
        *worker = (struct thread_start){.work = work, .shared = shared, .number = started};
        if (pthread_create(&worker->thread, NULL, run_worker, worker) != 0)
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
    double seconds = fmax(shortest, fmin(waited / 16, 0.005));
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
