/* What the wide kernel's loop works on. */
#ifndef FIFTEEN_HEURISTICS_GRID25_FLIGHT_H
#define FIFTEEN_HEURISTICS_GRID25_FLIGHT_H

#include "heuristics/grid25/lookups.h"
#include "ida/kernel.h"

/* A node that waits for its lookups. */
struct wide_flight {
    struct wide_node node; /* Its state is the index of its successor in the automaton. */
    uint32_t blanks[WIDE_PROBES];
    uint32_t occupied[WIDE_PROBES];
    uint32_t numbering_indices[WIDE_PROBES];
    uint32_t words[WIDE_PROBES]; /* The start of each row, and later the word with the entry. */
    uint32_t blocks[WIDE_PROBES];
    const struct probes *probes;
};

enum {
    /* More would hide more of the wait, but nodes that are near in the tree share their entries,
     * and should be near in time too. */
    WIDE_BATCH = 16,
    /* Past this height nodes are taken one at a time, which adds at most one for each move left. */
    WIDE_ROOMY_HEIGHT = 2048,
    TRAIL_MOVES = 32,
};

struct wide_workbench {
    struct lookups lookups;
    struct wide_flight flights[2][WIDE_BATCH];
    struct wide_node stack[];
};

static inline size_t wide_workbench_bytes(uint64_t bound)
{
    return sizeof(struct wide_workbench) +
           (WIDE_ROOMY_HEIGHT + 2 * WIDE_BATCH + (size_t)bound) * sizeof(struct wide_node);
}

/* Each follows the exploration's path from the root, and explores beneath it. */
void wide_loop_portable(struct exploration *exploration);
void wide_loop_avx2(struct exploration *exploration);

#endif
