/* Threads that stand by to share out many short jobs, too short to start threads for. */
#ifndef FIFTEEN_BASE_PARALLEL_H
#define FIFTEEN_BASE_PARALLEL_H

#include "base/budget.h"

#include <stdatomic.h>

typedef fifteen_status (*range_function)(void *shared, size_t first, size_t end);

/* Shares the numbers below `count` among the context's threads, in ranges of `step`, and polls
 * between them. Stops at the first status that is not FIFTEEN_OK, and returns it. */
fifteen_status parallel_for(const struct budget *budget, size_t count, size_t step,
                            range_function work, void *shared);

struct pool;

typedef void (*pool_leader)(struct pool *pool, void *shared);
/* Does the items from `first` up to `end`. No two calls at once have the same worker. */
typedef void (*pool_job)(void *shared, unsigned worker, size_t first, size_t end);

/* Calls `lead` on this thread, as worker 0, with the others at hand until it returns. */
void pool_run(unsigned size, pool_leader lead, void *shared);

/* For the leader: has every item done, and waits for that. With no crew, does them all itself. */
void pool_share(struct pool *pool, pool_job job, void *shared, size_t items);

#endif
