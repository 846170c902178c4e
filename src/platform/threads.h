/* Threads and locks. base/parallel.h builds loops on these. */
#ifndef FIFTEEN_PLATFORM_THREADS_H
#define FIFTEEN_PLATFORM_THREADS_H

#ifndef __wasm__
#include <pthread.h>
#endif

enum { MAX_THREADS = 1024 };

typedef void (*thread_function)(void *shared, unsigned worker);

/* Calls `work` with worker numbers below `count`, and returns when all calls have. Worker 0 is the
 * calling thread. The system may refuse the others, so workers must claim their work as they go. */
void threads_run(unsigned count, thread_function work, void *shared);

/* Lets another thread have this processor, if one is waiting. */
void threads_yield(void);

/* Sleeps between two polls, with back-off: for at least `shortest` seconds, and longer the more the
 * caller has `waited`, up to a few milliseconds. Returns the time slept. */
double threads_nap(double shortest, double waited);

#ifdef __wasm__
struct lock {
    char unused;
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
