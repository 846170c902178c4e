/* Parallel loops, and a thread pool. */
#include "base/parallel.h"

#include "base/context.h"
#include "platform/machine.h"

struct index_queue {
    size_t count;
    void (*work)(void *shared, unsigned worker, size_t index);
    void *shared;
    atomic_size_t next;
};

static void take_indices(void *shared, unsigned worker)
{
    struct index_queue *queue = shared;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->work(queue->shared, worker, index);
}

void parallel_each(unsigned threads, size_t count,
                   void (*work)(void *shared, unsigned worker, size_t index), void *shared)
{
    struct index_queue queue = {count, work, shared, 0};
    threads_run(count < threads ? (unsigned)count : threads, take_indices, &queue);
}

struct range_loop {
    const struct budget *budget;
    size_t count;
    size_t step;
    range_function work;
    void *shared;
    _Atomic fifteen_status status;
};

static void run_range(void *shared, unsigned worker, size_t index)
{
    (void)worker;
    struct range_loop *loop = shared;
    if (loop->status != FIFTEEN_OK)
        return;
    size_t first = index * loop->step;
    size_t end = loop->count - first > loop->step ? first + loop->step : loop->count;
    fifteen_status status = budget_poll(loop->budget);
    if (status == FIFTEEN_OK)
        status = loop->work(loop->shared, first, end);
    if (status != FIFTEEN_OK)
        loop->status = status;
}

fifteen_status parallel_for(const struct budget *budget, size_t count, size_t step,
                            range_function work, void *shared)
{
    struct range_loop loop = {budget, count, step, work, shared, FIFTEEN_OK};
    parallel_each(budget->context->threads, (count + step - 1) / step, run_range, &loop);
    return loop.status;
}

/* Several parts for each worker even out their speeds; tiny ones would cost more than they save. */
enum { PARTS_PER_WORKER = 8, SMALLEST_PART = 16 };
/* How many times a waiting thread spins before it yields its processor. */
enum { SPINS_BEFORE_YIELD = 2048 };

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
    atomic_bool is_over;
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

static void spin(unsigned *spins)
{
    if (++*spins % SPINS_BEFORE_YIELD == 0)
        threads_yield();
}

static void serve(void *shared, unsigned worker)
{
    struct pool *pool = shared;
    if (worker == 0) {
        pool->lead(pool, pool->leader_shared);
        atomic_store(&pool->is_over, true);
    }
    for (unsigned spins = 0; !atomic_load(&pool->is_over);)
        if (!do_part(pool, worker))
            spin(&spins);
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
    for (unsigned spins = 0; atomic_load(&pool->unfinished) > 0;)
        if (!do_part(pool, 0))
            spin(&spins);
}
