#include "base/parallel.h"

#include "base/context.h"
#include "platform/threads.h"

struct ranges {
    const struct budget *budget;
    size_t count;
    size_t step;
    range_function work;
    void *shared;
    atomic_size_t next;
    _Atomic fifteen_status status;
};

static void take_ranges(void *shared, unsigned worker)
{
    (void)worker;
    struct ranges *ranges = shared;
    while (ranges->status == FIFTEEN_OK) {
        size_t first = atomic_fetch_add(&ranges->next, ranges->step);
        if (first >= ranges->count)
            return;
        size_t end = ranges->count - first > ranges->step ? first + ranges->step : ranges->count;
        fifteen_status status = budget_poll(ranges->budget);
        if (status == FIFTEEN_OK)
            status = ranges->work(ranges->shared, first, end);
        if (status != FIFTEEN_OK)
            ranges->status = status;
    }
}

fifteen_status parallel_for(const struct budget *budget, size_t count, size_t step,
                            range_function work, void *shared)
{
    struct ranges ranges = {budget, count, step, work, shared, 0, FIFTEEN_OK};
    size_t range_count = (count + step - 1) / step;
    unsigned threads = budget->context->threads;
    threads_run(range_count < threads ? (unsigned)range_count : threads, take_ranges, &ranges);
    return ranges.status;
}

/* Several parts for each worker even out their speeds; tiny ones would cost more than they save. */
enum { PARTS_PER_WORKER = 8, SMALLEST_PART = 16 };
/* How often a waiting thread looks before it offers its processor to others. */
enum { PATIENCE = 2048 };

struct pool {
    unsigned size;
    pool_leader lead;
    void *leader_shared;
    /* The job. A worker reads it only once it has claimed a part, when it cannot change. */
    pool_job job;
    void *shared;
    size_t items;
    size_t parts;
    atomic_size_t unclaimed;
    atomic_size_t unfinished;
    atomic_bool dismissed;
};

static bool do_part(struct pool *pool, unsigned worker)
{
    size_t left = atomic_load(&pool->unclaimed);
    while (left > 0 && !atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1))
        continue;
    if (left == 0)
        return false;
    size_t part = pool->parts - left;
    size_t size = pool->items / pool->parts;
    pool->job(pool->shared, worker, part * size, left == 1 ? pool->items : (part + 1) * size);
    atomic_fetch_sub(&pool->unfinished, 1);
    return true;
}

static void wait_a_moment(unsigned *looks)
{
    if (++*looks % PATIENCE == 0)
        threads_yield();
}

static void serve(void *shared, unsigned worker)
{
    struct pool *pool = shared;
    if (worker == 0) {
        pool->lead(pool, pool->leader_shared);
        atomic_store(&pool->dismissed, true);
    }
    for (unsigned looks = 0; !atomic_load(&pool->dismissed);)
        if (!do_part(pool, worker))
            wait_a_moment(&looks);
}

void pool_run(unsigned size, pool_leader lead, void *shared)
{
    struct pool pool = {.size = size, .lead = lead, .leader_shared = shared};
    threads_run(size, serve, &pool);
}

void pool_share(struct pool *pool, pool_job job, void *shared, size_t items)
{
    size_t parts = items / SMALLEST_PART;
    if (!pool || pool->size < 2 || parts < 2) {
        job(shared, 0, 0, items);
        return;
    }
    size_t most = (size_t)pool->size * PARTS_PER_WORKER;
    pool->job = job;
    pool->shared = shared;
    pool->items = items;
    pool->parts = parts < most ? parts : most;
    atomic_store(&pool->unfinished, pool->parts);
    atomic_store(&pool->unclaimed, pool->parts);
    for (unsigned looks = 0; atomic_load(&pool->unfinished) > 0;)
        if (!do_part(pool, 0))
            wait_a_moment(&looks);
}
