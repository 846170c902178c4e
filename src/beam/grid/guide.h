/* Where the blank should be: the part of a node's score that depends on the whole board. It is
 * worked out from the leader's board alone, and then serves all nodes for a few moves. */
#ifndef FIFTEEN_BEAM_GRID_GUIDE_H
#define FIFTEEN_BEAM_GRID_GUIDE_H

#include "beam/grid/drift.h"
#include "beam/grid/sweep.h"

enum phase {
    PHASE_DESCENT, /* The blank roams, and brings all tiles near home. */
    PHASE_SWEEP,   /* It is drawn to the next tile of the sweep. */
    PHASE_CORE,    /* It is drawn to all the work that remains. A small board has only this. */
};

struct guide {
    const struct terrain *terrain;
    enum phase phase;
    struct drift drift;
    struct sweep sweep;
    /* The mean distance to what draws the blank is the sum of these two, in units of score. */
    float *by_column;
    float *by_row;
    float *work; /* Room for a number for each column and row. */
    float drift_weight;
    float attraction_weight;
    uint64_t next_survey;
};

/* False if memory ran out; free it either way. */
bool guide_create(struct guide *guide, const struct walker *start);
void guide_free(struct guide *guide);

/* Takes the leader's board and Manhattan distance. The count of nodes expanded so far decides how
 * much work it may do. */
void guide_renew(struct guide *guide, const struct walker *leader, uint32_t distance,
                 uint64_t expanded);

/* Ends the descent early, or returns false if there is none to end. */
bool guide_hasten(struct guide *guide);

static inline float guide_attraction(const struct guide *guide, int32_t spot)
{
    int32_t stride = guide->terrain->stride;
    return guide->by_column[spot % stride - WALL] + guide->by_row[spot / stride - WALL];
}

static inline int32_t guide_score(const struct guide *guide, int32_t spot)
{
    return (int32_t)(guide->drift.potential[spot] * guide->drift_weight +
                     guide_attraction(guide, spot) * guide->attraction_weight);
}

#endif
