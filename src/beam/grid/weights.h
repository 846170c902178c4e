/* The fitted weights of the grid beam's evaluation function. tools/fit writes weights.c. */
#ifndef FIFTEEN_BEAM_GRID_WEIGHTS_H
#define FIFTEEN_BEAM_GRID_WEIGHTS_H

#include <stdint.h>

/* Scores are negative log odds: a node that scores this much more than another is e times less
 * likely to lead to the best solution. */
enum { SCORE_UNIT = 1024 };

/* The network's input for a cell is its kind: the offset from its tile to the tile's home, with
 * each axis clamped to KIND_REACH, or else a wall or the blank. */
enum {
    KIND_REACH = 3,
    KIND_SIDE = 2 * KIND_REACH + 1,
    KIND_WALL = KIND_SIDE * KIND_SIDE,
    KIND_BLANK,
    KINDS,
};

/* A patch is a square of cells. Its zone is its centre's offset from the blank's home, with each
 * axis clamped to ZONE_REACH. */
enum { PATCH_SIDE = 3, PATCH_CELLS = PATCH_SIDE * PATCH_SIDE };
enum { ZONE_REACH = 4, ZONE_SIDE = 2 * ZONE_REACH + 1, ZONES = ZONE_SIDE * ZONE_SIDE };

enum { FILTERS = 16 };
/* Outputs are stored this many times too large, for precision. */
enum { OUTPUT_SCALE = 16 };

/* A filter's response to a patch is the sum of an entry for each cell's kind and one for the zone,
 * or 0 if that is negative (a ReLU). The blank adds nothing. */
struct filter {
    int16_t output; /* The score for each unit of response. */
    int8_t cells[PATCH_CELLS][KIND_BLANK];
    int8_t zones[ZONES];
};

/* The terms of the score other than the network's. */
enum score_term {
    /* Of each tile: see tile_terms(). */
    TERM_LINEAR,
    TERM_POWER,
    TERM_SQUARE,
    TERM_DIAGONAL,
    TERM_REMOTE_LINEAR,
    TERM_REMOTE_POWER,
    TERM_REMOTE_MISPLACED,
    TILE_TERMS,
    /* Of the blank: see potential.h. */
    TERM_POISSON = TILE_TERMS,
    TERM_ATTRACTION,
    TERMS,
};

struct beam_weights {
    int32_t terms[TERMS];
    struct filter filters[FILTERS];
};

extern const struct beam_weights fitted_weights;

#endif
