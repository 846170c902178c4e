/* The tuned kernel for grids of 17 to 25 cells: IDA* under the largest of many sums.
 *
 * On these grids more ways of dividing the tiles prune better than larger tables do, and which ways
 * are best depends on the board. So for each bound it chooses from a catalogue. */
#ifndef FIFTEEN_HEURISTICS_GRID25_WIDE_H
#define FIFTEEN_HEURISTICS_GRID25_WIDE_H

#include "heuristics/grid25/lookups.h"
#include "ida/kernel.h"
#include "platform/threads.h"

/* Made by the first thread to reach a bound, and copied by each exploration. */
struct lookups_for_bound {
    struct lock lock;
    uint64_t bound;
    struct lookups lookups;
};

/* It must stay where it is. */
struct wide_kernel {
    struct kernel kernel;
    const struct grid_problem *problem;
    const struct table_set *set;
    const struct automaton *automaton;
    struct catalogue catalogue;
    struct lookups_for_bound *latest; /* Points to the next, which alone is not read-only. */
    struct lookups_for_bound storage;
};

/* The position must have the set's grid and blank's home. Every instruction set visits the same
 * nodes in the same order. With `keep_all`, no shortest solution is pruned as a duplicate. */
void wide_prepare(struct wide_kernel *wide, const struct grid_problem *problem,
                  const struct table_set *set, bool keep_all);

#endif
