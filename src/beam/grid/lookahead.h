/* A descent for when there is no time for a beam. The blank looks three moves ahead and takes the
 * first step of the best line. That wastes a few more moves, in a small part of the time. */
#ifndef FIFTEEN_BEAM_GRID_LOOKAHEAD_H
#define FIFTEEN_BEAM_GRID_LOOKAHEAD_H

#include "beam/grid/potential.h"
#include "model/moves.h"

/* From a tile to its home. */
struct tile_offset {
    int16_t across, down;
};

struct greedy_lookahead {
    struct cost_model costs;
    struct poisson poisson;
    /* By spot, in place of a walker's board. */
    struct tile_offset *offsets;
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
bool greedy_lookahead_create(struct greedy_lookahead *lookahead,
                             const struct grid_problem *problem);
void greedy_lookahead_free(struct greedy_lookahead *lookahead);

/* Appends as many moves as there are cells. */
void greedy_lookahead_advance(struct greedy_lookahead *lookahead, fifteen_moves *moves);

/* Brings the position that it began from up to date. */
void greedy_lookahead_store(const struct greedy_lookahead *lookahead, struct grid_problem *problem);

#endif
