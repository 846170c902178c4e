#include "base/pool.h"

#include "platform/threads.h"

/* Several parts for each worker even out their speeds; tiny ones would cost more than they save. */
enum { PARTS_PER_WORKER = 8, SMALLEST_PART = 16 };
/* How often a waiting thread looks before it offers its processor to others. */
enum { PATIENCE = 2048 };

struct crew {
    unsigned size;
    crew_leader lead;
    void *leader_shared;
    /* The job. A worker reads it only once it has claimed a part, when it cannot change. */
    crew_job job;
    void *shared;
    size_t items;
    size_t parts;
    atomic_size_t unclaimed;
    atomic_size_t unfinished;
    atomic_bool dismissed;
};

static bool do_part(struct crew *crew, unsigned worker)
{
    size_t left = atomic_load(&crew->unclaimed);
    while (left > 0 && !atomic_compare_exchange_weak(&crew->unclaimed, &left, left - 1))
        continue;
    if (left == 0)
        return false;
    size_t part = crew->parts - left;
    size_t size = crew->items / crew->parts;
    crew->job(crew->shared, worker, part * size, left == 1 ? crew->items : (part + 1) * size);
    atomic_fetch_sub(&crew->unfinished, 1);
    return true;
}

static void wait_a_moment(unsigned *looks)
{
    if (++*looks % PATIENCE == 0)
        threads_yield();
}

static void serve(void *shared, unsigned worker)
{
    struct crew *crew = shared;
    if (worker == 0) {
        crew->lead(crew, crew->leader_shared);
        atomic_store(&crew->dismissed, true);
    }
    for (unsigned looks = 0; !atomic_load(&crew->dismissed);)
        if (!do_part(crew, worker))
            wait_a_moment(&looks);
}

void crew_run(unsigned size, crew_leader lead, void *shared)
{
    struct crew crew = {.size = size, .lead = lead, .leader_shared = shared};
    threads_run(size, serve, &crew);
}

void crew_share(struct crew *crew, crew_job job, void *shared, size_t items)
{
    size_t parts = items / SMALLEST_PART;
    if (!crew || crew->size < 2 || parts < 2) {
        job(shared, 0, 0, items);
        return;
    }
    size_t most = (size_t)crew->size * PARTS_PER_WORKER;
    crew->job = job;
    crew->shared = shared;
    crew->items = items;
    crew->parts = parts < most ? parts : most;
    atomic_store(&crew->unfinished, crew->parts);
    atomic_store(&crew->unclaimed, crew->parts);
    for (unsigned looks = 0; atomic_load(&crew->unfinished) > 0;)
        if (!do_part(crew, 0))
            wait_a_moment(&looks);
}
