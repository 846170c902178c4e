/* A descent for when there is no time for a beam. The blank looks three moves ahead and takes the
 * first step of the best line. That wastes a few more moves, in a small part of the time. */
#ifndef FIFTEEN_BEAM_GRID_RUSH_H
#define FIFTEEN_BEAM_GRID_RUSH_H

#include "beam/grid/drift.h"
#include "model/moves.h"

/* From a tile to its home. */
struct offset {
    int16_t across, down;
};

struct rush {
    struct terrain terrain;
    struct drift drift;
    /* By spot, in place of a walker's board. */
    struct offset *offsets;
    float (*slides)[DIRECTIONS]; /* What it costs the tile there if the blank moves onto it. */
    /* What it costs for an offset along one axis to grow by 1. It may be negative. */
    float *slopes;
    float *slope_table;
    float turn_cost; /* For a change of direction; 0 until it is set. */
    int32_t blank;
    enum direction heading; /* The last move. */
    uint32_t distance;      /* Manhattan. */
};

/* Both sides must be at least 2. False if memory ran out; free it either way. It must stay where it
 * is in memory. */
bool rush_create(struct rush *rush, const struct grid_problem *problem);
void rush_free(struct rush *rush);

/* Appends as many moves as there are cells. */
void rush_advance(struct rush *rush, fifteen_moves *moves);

/* Brings the position that it began from up to date. */
void rush_store(const struct rush *rush, struct grid_problem *problem);

#endif
