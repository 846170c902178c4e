/* Sharing work among threads. Every call here returns only when all its work is done. The calling
 * thread is worker 0 and takes part, so the work gets done even if no other thread can be started.
 */
#ifndef FIFTEEN_BASE_PARALLEL_H
#define FIFTEEN_BASE_PARALLEL_H

#include "base/budget.h"

#include <stdatomic.h>

/* Calls `work` once for each index below `count`, handing them out in increasing order. `worker` is
 * below both `threads` and `count`, and no two calls at once have the same one. */
void parallel_each(unsigned threads, size_t count,
                   void (*work)(void *shared, unsigned worker, size_t index), void *shared);

typedef fifteen_status (*range_function)(void *shared, size_t first, size_t end);

/* Shares the numbers below `count` among the context's threads, in ranges of `step`, and polls the
 * budget between them. Stops at the first status that is not FIFTEEN_OK, and returns it. */
fifteen_status parallel_for(const struct budget *budget, size_t count, size_t step,
                            range_function work, void *shared);

/* A thread pool, for a run of jobs that are each too short to start threads for. Its threads
 * busy-wait between jobs. */
struct pool;

typedef void (*pool_leader)(struct pool *pool, void *shared);
/* Does the items from `first` up to `end`. No two calls at once have the same worker. */
typedef void (*pool_job)(void *shared, unsigned worker, size_t first, size_t end);

/* Calls `lead` on this thread, with a pool of `size` workers that lasts until it returns. */
void pool_run(unsigned size, pool_leader lead, void *shared);

/* For the leader: shares the items among the workers. With a NULL pool, does them all itself. */
void pool_share(struct pool *pool, pool_job job, void *shared, size_t items);

#endif
