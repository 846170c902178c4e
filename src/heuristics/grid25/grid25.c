/* The grid25 kernel outside its loop. For each threshold it selects partitions, and turns them into
 * the lookup plan that the loop reads. */
#include "heuristics/grid25/grid25.h"

#include "base/context.h"
#include "ida/heuristic.h"
#include "platform/machine.h"

#include <string.h>

static void set_lookup(struct tile_lookups *lookups, unsigned lookup, const struct zpdb_set *set,
                       const struct group_of_tiles *group, unsigned blank_home)
{
    const struct zpdb *zpdb = group->zpdb;
    for (unsigned tile = 0; tile < GRID25_PATTERN_TILES; tile++)
        lookups->tiles[tile % 2][lookup][tile / 2] =
            tile < zpdb->tiles ? group->tiles[tile] : SPARE_TILE;
    lookups->tiles[1][lookup][3] = (uint8_t)blank_home;
    lookups->symmetry[lookup] = group->symmetry;
    lookups->tile_count[lookup] = zpdb->tiles;
    lookups->first_word[lookup] = zpdb_set_first_word(set, zpdb);
    lookups->row_words[lookup] = zpdb->row_bits / 32;
}

static void prepare_tile(struct tile_lookups *lookups, unsigned tile, const struct zpdb_set *set,
                         const struct catalogue *catalogue, const struct vector_half halves[HALVES])
{
    memset(lookups->lookup_offset, NOTHING, sizeof lookups->lookup_offset);
    for (unsigned half = 0; half < HALVES; half++) {
        unsigned taken = 0;
        for (unsigned slot = 0; slot < halves[half].group_count; slot++) {
            const struct group_of_tiles *group = &catalogue->groups[halves[half].groups[slot]];
            if (!(group->homes >> tile & 1))
                continue;
            lookups->lookup_offset[half * HALF_SLOTS + slot] = (uint8_t)(taken * sizeof(uint32_t));
            for (unsigned lookup = half * HALF_LOOKUPS + taken++;
                 lookup < (half + 1) * HALF_LOOKUPS; lookup++) {
                set_lookup(lookups, lookup, set, group, catalogue->blank_home);
                lookups->slot[lookup] = slot;
            }
        }
    }
}

static void prepare_half(struct lookup_plan *plan, const struct catalogue *catalogue,
                         const struct vector_half *half, unsigned first_slot)
{
    for (unsigned slot = 0; slot < half->group_count; slot++)
        plan->root.distances[first_slot + slot] = catalogue->root.distances[half->groups[slot]];
    for (unsigned term = 0; term < MAX_TERMS; term++) {
        for (unsigned i = 0; i < HALF_SLOTS; i++) {
            unsigned group = i < half->sum_count ? catalogue->sums[half->sums[i]][term] : NO_GROUP;
            plan->terms[term][first_slot + i] =
                (uint8_t)(group == NO_GROUP ? NOTHING : half_slot(half, group));
        }
    }
}

static void lookup_plan_prepare(struct lookup_plan *plan, const struct zpdb_set *set,
                                const struct automaton *automaton,
                                const struct catalogue *catalogue,
                                const struct vector_half halves[HALVES])
{
    uint32_t width = catalogue->grid.width;
    uint32_t cells = grid_cells(catalogue->grid);
    *plan = (struct lookup_plan){
        .root.automaton_state =
            automaton_start(automaton, catalogue->root.cells[catalogue->blank_home]),
        .sum_count = {halves[0].sum_count, halves[1].sum_count},
        .blank_step = {[UP] = -width, [LEFT] = -1U, [RIGHT] = 1, [DOWN] = width},
        .numbering = set->classes.numbering,
        .bits = set->bits,
        .successors = automaton->words,
    };
    memset(plan->root.cells, NOWHERE, sizeof plan->root.cells);
    memcpy(plan->root.cells, catalogue->root.cells, cells);
    memset(plan->images, NOWHERE, sizeof plan->images);
    for (unsigned symmetry = 0; symmetry < MAX_SYMMETRIES; symmetry++)
        memcpy(plan->images[symmetry], catalogue->images[symmetry], cells);
    for (unsigned half = 0; half < HALVES; half++)
        prepare_half(plan, catalogue, &halves[half], half * HALF_SLOTS);
    for (unsigned tile = 0; tile < cells; tile++)
        prepare_tile(&plan->lookups[tile], tile, set, catalogue, halves);
}

/* The plan for the latest threshold. The first thread to reach a threshold makes it, and each
 * depth-first search takes a copy. */
struct threshold_plan {
    struct lock lock;
    uint64_t threshold;
    struct lookup_plan plan;
};

struct grid25_kernel {
    struct kernel kernel;
    const struct zpdb_set *set;
    const struct automaton *automaton;
    struct catalogue catalogue;
    struct threshold_plan *latest; /* Points to `storage`, the one part that is not read-only. */
    struct threshold_plan storage;
};

static void fetch_plan(const struct grid25_kernel *grid25, uint64_t threshold,
                       struct lookup_plan *plan)
{
    struct threshold_plan *latest = grid25->latest;
    lock_acquire(&latest->lock);
    if (latest->threshold != threshold) {
        struct vector_half halves[HALVES];
        select_partitions(grid25->kernel.problem->context, &grid25->catalogue, grid25->automaton,
                          (unsigned)threshold, halves);
        lookup_plan_prepare(&latest->plan, grid25->set, grid25->automaton, &grid25->catalogue,
                            halves);
        latest->threshold = threshold;
    }
    *plan = latest->plan;
    lock_release(&latest->lock);
}

static void explore(const struct kernel *kernel, struct dfs *dfs)
{
    const struct grid25_kernel *grid25 = (const struct grid25_kernel *)kernel;
    struct grid25_scratch *scratch = dfs->scratch;
    fetch_plan(grid25, dfs->threshold, &scratch->plan);
#ifdef __x86_64__
    /* A node's eight lookups fill only 256 bits, so AVX-512 would add nothing. */
    if (grid25->kernel.problem->context->kernel != ISA_PORTABLE)
        grid25_loop_avx2(dfs);
    else
#endif
        grid25_loop_portable(dfs);
}

static size_t scratch_bytes(const struct kernel *kernel, uint64_t threshold)
{
    (void)kernel;
    return grid25_scratch_bytes(threshold);
}

static void destroy(struct kernel *kernel)
{
    pages_free(kernel, sizeof(struct grid25_kernel));
}

static struct kernel *create_kernel(const struct problem *problem, const struct pdb_set *tables,
                                    bool all)
{
    /* Allocated as pages, because the heap's alignment is not enough for vectors. */
    struct grid25_kernel *grid25 = pages_allocate(sizeof *grid25, PAGES_SPARSE);
    if (!grid25)
        return NULL;
    grid25->set = (const struct zpdb_set *)tables;
    grid25->automaton = all ? &grid25->set->keeping_all : &grid25->set->pruning;
    grid25->latest = &grid25->storage;
    grid25->storage = (struct threshold_plan){.lock = LOCK_INITIALIZER, .threshold = UINT64_MAX};
    catalogue_prepare(&grid25->catalogue, grid25->set, &problem->canonical);
    grid25->kernel = kernel_for_directions(problem);
    grid25->kernel.estimate = catalogue_estimate(&grid25->catalogue);
    grid25->kernel.scratch_bytes = scratch_bytes;
    grid25->kernel.explore = explore;
    grid25->kernel.destroy = destroy;
    return &grid25->kernel;
}

static bool serves(const struct problem *problem)
{
    return problem->cells > GRID16_CELLS && zpdb_serves(problem);
}

const struct heuristic grid25_heuristic = {
    .serves = serves, .tables = &zpdb_encoding, .create_kernel = create_kernel};
