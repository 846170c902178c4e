/* A greedy search that brings tiles near home when the board is too large for a beam in the time.
 * The blank looks three moves ahead and makes the first move of the best line. That takes slightly
 * more moves than a beam, and a small fraction of the time. */
#ifndef FIFTEEN_BEAM_GRID_LOOKAHEAD_H
#define FIFTEEN_BEAM_GRID_LOOKAHEAD_H

#include "beam/grid/potential.h"
#include "model/moves.h"

/* From a tile to its home. */
struct tile_offset {
    int16_t across, down;
};

struct greedy_lookahead {
    struct beam_arena arena;
    struct cost_model costs;
    struct poisson poisson;
    /* The board, by padded cell. */
    struct tile_offset *offsets;
    float (*slides)[DIRECTIONS]; /* The change in the tile's cost if the blank enters this way. */
    /* The cost of increasing an offset along one axis by 1. The index may be negative. */
    float *slopes;
    float turn_cost; /* For a change of direction; 0 until it is set. */
    int32_t blank;
    enum direction heading; /* The last move. */
    uint32_t distance;      /* Manhattan. */
};

/* Both sides must be at least 2. False if memory ran out; free it either way. The struct must not
 * be moved afterwards. */
bool greedy_lookahead_create(struct greedy_lookahead *lookahead,
                             const struct grid_problem *problem);
void greedy_lookahead_free(struct greedy_lookahead *lookahead);

/* Appends as many moves as there are cells. */
void greedy_lookahead_advance(struct greedy_lookahead *lookahead, fifteen_moves *moves);

/* Stores the board as it is now in the problem that the search began from. */
void greedy_lookahead_store(const struct greedy_lookahead *lookahead, struct grid_problem *problem);

#endif
