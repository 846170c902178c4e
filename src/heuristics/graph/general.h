/* The scalar kernel for any layout. Its estimate adds pattern databases, if it has any, to the
 * distance sum of the tiles that they leave out. A step is a move's place among the legal ones,
 * taken blank by blank. */
#ifndef FIFTEEN_HEURISTICS_GRAPH_GENERAL_H
#define FIFTEEN_HEURISTICS_GRAPH_GENERAL_H

#include "heuristics/graph/matching.h"
#include "heuristics/graph/patterns.h"
#include "ida/kernel.h"
#include "model/moves.h"

/* What the tables say of a board, as one symmetry shows it. */
struct view {
    uint32_t indices[MAX_PATTERN_CELLS]; /* By pattern, and without the blank's digit. */
    uint8_t distances[MAX_PATTERN_CELLS];
    int32_t sum;
};

struct general_kernel {
    struct kernel kernel;
    const struct state_space *space;
    const struct patterns *patterns; /* Or NULL. */
    bool keep_all;
    /* Of the root. */
    struct view views[MAX_SYMMETRIES];
    struct match *matching;
    int32_t matched_sum;
};

/* Whether a step can name each of its moves. */
static inline bool general_can_search(const struct state_space *space)
{
    return space->most_moves <= KERNEL_MAX_STEPS;
}

/* The atlas and the patterns must outlive the kernel. With `keep_all`, moves that commute are
 * tried in every order. False if memory ran out. */
bool general_prepare(struct general_kernel *general, const struct state_space *space,
                     const struct patterns *patterns, bool keep_all);
void general_free(struct general_kernel *general);

/* Appends the slides that a solution's steps stand for. */
void general_slides(const struct state_space *space, const uint8_t *steps, size_t count,
                    fifteen_moves *slides);

#endif
