#include "heuristics/registry.h"

/* One line for each heuristic, in order of preference. Each is defined in its own folder. */
#define HEURISTICS(ENTRY)                                                                          \
    ENTRY(grid16_heuristic)                                                                        \
    ENTRY(grid25_heuristic)                                                                        \
    ENTRY(manhattan_heuristic)                                                                     \
    ENTRY(mtm_pdb_heuristic)                                                                       \
    ENTRY(mtm_cut_heuristic)                                                                       \
    ENTRY(graph_pdb_heuristic)                                                                     \
    ENTRY(distance_sum_heuristic)

#define DECLARE(name) extern const struct heuristic name;
#define ADDRESS(name) &(name),

HEURISTICS(DECLARE)

static const struct heuristic *const heuristics[] = {HEURISTICS(ADDRESS) NULL};

const struct heuristic *heuristic_at(size_t index)
{
    return heuristics[index];
}

const struct heuristic *heuristic_for(const struct problem *problem, bool with_tables)
{
    const struct heuristic *const *each = heuristics;
    while (*each && !(((*each)->tables != NULL) == with_tables && (*each)->serves(problem)))
        each++;
    return *each;
}
