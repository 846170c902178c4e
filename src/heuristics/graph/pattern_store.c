#include "heuristics/graph/pattern_store.h"

#include "base/context.h"
#include "base/memory.h"

#include <string.h>

static void free_store(struct pattern_store *store)
{
    for (uint32_t size = 0; size <= MAX_PATTERN_SIZE; size++)
        patterns_free(&store->built[size]);
    memory_free(store->context, store);
}

struct pattern_store *pattern_store_for(const struct state_space *space)
{
    fifteen_context *context = space->problem.context;
    struct pattern_store *store = context->patterns;
    size_t goal_bytes = space->cells * sizeof *store->goal;
    size_t distance_bytes = sizeof *store->distances * space->cells * space->cells;
    if (store && store->cells == space->cells &&
        memcmp(store->goal, space->problem.goal, goal_bytes) == 0 &&
        memcmp(store->distances, space->distances, distance_bytes) == 0)
        return store;

    if (store)
        free_store(store);
    context->patterns = store = memory_allocate(context, 1, sizeof *store);
    context->free_patterns = free_store;
    if (store) {
        store->context = context;
        store->cells = space->cells;
        memcpy(store->goal, space->problem.goal, goal_bytes);
        memcpy(store->distances, space->distances, distance_bytes);
    }
    return store;
}

fifteen_status pattern_store_get(struct pattern_store *store, const struct state_space *space,
                                 const struct graph_partition *plan, struct budget *budget,
                                 const struct graph_partition **partition)
{
    if (!pattern_store_has(store, plan->size)) {
        struct graph_partition built = *plan;
        fifteen_status status = patterns_build(&built, space, budget);
        if (status != FIFTEEN_OK)
            return status;
        store->built[plan->size] = built;
    }
    *partition = &store->built[plan->size];
    return FIFTEEN_OK;
}
