/* The scalar kernel for any layout. Its estimate adds pattern databases, if it has any, to the
 * distance sum of the tiles that they leave out. A step is a move's place among the legal ones,
 * taken blank by blank. */
#ifndef FIFTEEN_HEURISTICS_GRAPH_KERNEL_H
#define FIFTEEN_HEURISTICS_GRAPH_KERNEL_H

#include "heuristics/graph/database.h"
#include "heuristics/graph/matching.h"
#include "ida/kernel.h"
#include "model/moves.h"

/* What the tables say of a board, as one symmetry shows it. */
struct symmetric_view {
    uint32_t indices[MAX_PATTERN_CELLS]; /* By pattern, and without the blank's digit. */
    uint8_t distances[MAX_PATTERN_CELLS];
    int32_t sum;
};

struct graph_kernel {
    struct kernel kernel;
    const struct state_space *space;
    const struct graph_partition *partition; /* Or NULL. */
    bool keep_all;
    /* Of the root. */
    struct symmetric_view views[MAX_SYMMETRIES];
    struct assignment_entry *matching;
    int32_t matched_sum;
};

/* Whether a step can name each of its moves. */
static inline bool graph_can_search(const struct state_space *space)
{
    return space->most_moves <= KERNEL_MAX_STEPS;
}

/* The atlas and the patterns must outlive the kernel. With `keep_all`, moves that commute are
 * tried in every order. False if memory ran out. */
bool graph_prepare(struct graph_kernel *owner, const struct state_space *space,
                   const struct graph_partition *partition, bool keep_all);
void graph_kernel_free(struct graph_kernel *owner);

/* Appends the slides that a solution's steps stand for. */
void graph_slides(const struct state_space *space, const uint8_t *steps, size_t count,
                  fifteen_moves *slides);

#endif
