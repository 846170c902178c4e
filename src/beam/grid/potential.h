/* Tiles near an edge mostly want to go inward, so their costs alone would draw the blank into a
 * corner and keep it there. The drift is the potential for the blank whose slope best cancels the
 * tiles' pull, by least squares: the solution of a Poisson equation, kept fresh by relaxation. */
#ifndef FIFTEEN_BEAM_GRID_POTENTIAL_H
#define FIFTEEN_BEAM_GRID_POTENTIAL_H

#include "beam/grid/board.h"

struct poisson {
    const struct cost_model *costs;
    /* By spot. */
    float *field; /* In units of score. */
    float *sources;
    float *shares; /* 1 over the number of neighbours. */
    float *pulls;  /* Room for one row. */
};

/* False if memory ran out; free it either way. */
bool poisson_create(struct poisson *poisson, const struct cost_model *costs);
void poisson_free(struct poisson *poisson);

/* Fits the potential to the sources: from nothing, or a little further. */
void poisson_settle(struct poisson *poisson);
void poisson_relax(struct poisson *poisson);

/* The order in which a large board is finished.
 *
 * Left to itself, the blank would do the easy work everywhere and leave knots scattered over solved
 * ground, which it cannot cross without undoing it. So strips are peeled off the board, until only
 * a core round the blank's home is left, and the blank is kept near the next tile to place. */

struct strip_order {
    const struct cost_model *costs;
    int32_t *padded_cells; /* All but the core's. */
    size_t count;
    size_t done;      /* So many were solved at the last look. */
    size_t most_done; /* At any look. */
};

/* Where the blank should be: the part of a node's score that depends on the whole board. It is
 * worked out from the leader's board alone, and then serves all nodes for a few moves. */

enum beam_phase {
    PHASE_ROAM,   /* The blank roams, and brings all tiles near home. */
    PHASE_STRIPS, /* It is drawn to the next tile of the sweep. */
    PHASE_CORE,   /* It is drawn to all the work that remains. A small board has only this. */
};

struct blank_potential {
    const struct cost_model *costs;
    enum beam_phase phase;
    struct poisson poisson;
    struct strip_order strips;
    /* The mean distance to what draws the blank is the sum of these two, in units of score. */
    float *by_column;
    float *by_row;
    float *work; /* Room for a number for each column and row. */
    float poisson_weight;
    float attraction_weight;
    uint64_t next_survey;
};

/* False if memory ran out; free it either way. */
bool potential_create(struct blank_potential *potential, const struct board_cursor *start);
void potential_free(struct blank_potential *potential);

/* Takes the leader's board and Manhattan distance. The count of nodes expanded so far decides how
 * much work it may do. */
void potential_renew(struct blank_potential *potential, const struct board_cursor *best,
                     uint32_t distance, uint64_t expanded);

/* Ends the descent early, or returns false if there is none to end. */
bool potential_hasten(struct blank_potential *potential);

static inline float potential_attraction(const struct blank_potential *potential, int32_t at)
{
    int32_t stride = potential->costs->stride;
    return potential->by_column[at % stride - WALL] + potential->by_row[at / stride - WALL];
}

static inline int32_t potential_score(const struct blank_potential *potential, int32_t at)
{
    return (int32_t)(potential->poisson.field[at] * potential->poisson_weight +
                     potential_attraction(potential, at) * potential->attraction_weight);
}

#endif
