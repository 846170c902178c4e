/* The fitted numbers from which the beam's evaluation is made. tools/fit makes them. */
#ifndef FIFTEEN_BEAM_GRID_WEIGHTS_H
#define FIFTEEN_BEAM_GRID_WEIGHTS_H

#include <stdint.h>

/* A node that scores this much more than another is e times less likely to lead to the best end. */
enum { SCORE_UNIT = 1024 };

/* The network tells cells apart by their kind: the way from the tile to its home, with each axis
 * cut off at KIND_REACH, or else a wall or the blank. */
enum {
    KIND_REACH = 3,
    KIND_SIDE = 2 * KIND_REACH + 1,
    KIND_WALL = KIND_SIDE * KIND_SIDE,
    KIND_BLANK,
    KINDS,
};

/* A patch is a square of cells. Its zone is the way from the blank's home to its centre. */
enum { PATCH_SIDE = 3, PATCH_CELLS = PATCH_SIDE * PATCH_SIDE };
enum { ZONE_REACH = 4, ZONE_SIDE = 2 * ZONE_REACH + 1, ZONES = ZONE_SIDE * ZONE_SIDE };

enum { FILTERS = 16 };
/* Outputs are stored this many times too large, for precision. */
enum { OUTPUT_SCALE = 16 };

/* Responds to a patch with the sum of one entry for each cell and one for the zone, if that is
 * positive. The blank adds nothing. */
struct filter {
    int16_t output; /* The score for each unit of response. */
    int8_t cells[PATCH_CELLS][KIND_BLANK];
    int8_t zones[ZONES];
};

/* The parts of the score beside the network's. */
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
    /* Of the blank: see guide.h. */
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
