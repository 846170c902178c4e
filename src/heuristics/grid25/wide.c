#include "heuristics/grid25/wide.h"

#include "base/context.h"
#include "heuristics/grid25/flight.h"
#include "ida/grid_steps.h"

static void fetch_lookups(const struct wide_kernel *wide, uint64_t bound, struct lookups *lookups)
{
    struct lookups_for_bound *latest = wide->latest;
    lock_acquire(&latest->lock);
    if (latest->bound != bound) {
        struct bank banks[BANKS];
        choose_sums(wide->set->context, &wide->catalogue, wide->automaton, (unsigned)bound, banks);
        lookups_prepare(&latest->lookups, wide->set, wide->automaton, &wide->catalogue, banks);
        latest->bound = bound;
    }
    *lookups = latest->lookups;
    lock_release(&latest->lock);
}

static void explore(const struct kernel *kernel, struct exploration *exploration)
{
    const struct wide_kernel *wide = (const struct wide_kernel *)kernel;
    struct wide_workbench *bench = exploration->scratch;
    fetch_lookups(wide, exploration->bound, &bench->lookups);
#ifdef __x86_64__
    /* Eight lookups fill no wider vector. */
    if (wide->set->context->kernel != ISA_PORTABLE)
        wide_loop_avx2(exploration);
    else
#endif
        wide_loop_portable(exploration);
}

static size_t next_steps(const struct kernel *kernel, void *scratch, const uint8_t *path,
                         size_t length, uint8_t steps[KERNEL_MAX_STEPS])
{
    (void)scratch;
    return grid_next_steps(((const struct wide_kernel *)kernel)->problem, path, length, steps);
}

static size_t scratch_bytes(const struct kernel *kernel, uint64_t bound)
{
    (void)kernel;
    return wide_workbench_bytes(bound);
}

void wide_prepare(struct wide_kernel *wide, const struct grid_problem *problem,
                  const struct table_set *set, bool keep_all)
{
    wide->problem = problem;
    wide->set = set;
    wide->automaton = keep_all ? &set->keeping_all : &set->pruning;
    wide->latest = &wide->storage;
    wide->storage = (struct lookups_for_bound){.lock = LOCK_INITIALIZER, .bound = UINT64_MAX};
    catalogue_prepare(&wide->catalogue, set, problem);
    wide->kernel = (struct kernel){.estimate = catalogue_estimate(&wide->catalogue),
                                   .stride = GRID_STRIDE,
                                   .next_steps = next_steps,
                                   .scratch_bytes = scratch_bytes,
                                   .explore = explore};
}
