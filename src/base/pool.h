/* Threads that stand by to share out many short jobs, too short to start threads for. */
#ifndef FIFTEEN_BASE_POOL_H
#define FIFTEEN_BASE_POOL_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct pool;

typedef void (*pool_leader)(struct pool *pool, void *shared);
/* Does the items from `first` up to `end`. No two calls at once have the same worker. */
typedef void (*pool_job)(void *shared, unsigned worker, size_t first, size_t end);

/* Calls `lead` on this thread, as worker 0, with the others at hand until it returns. */
void pool_run(unsigned size, pool_leader lead, void *shared);

/* For the leader: has every item done, and waits for that. With no crew, does them all itself. */
void pool_share(struct pool *pool, pool_job job, void *shared, size_t items);

#endif
