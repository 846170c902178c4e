/* Tiles near an edge mostly want to go inward, so their costs alone would draw the blank into a
 * corner and keep it there. The drift is the potential for the blank whose slope best cancels the
 * tiles' pull, by least squares: the solution of a Poisson equation, kept fresh by relaxation. */
#ifndef FIFTEEN_BEAM_GRID_DRIFT_H
#define FIFTEEN_BEAM_GRID_DRIFT_H

#include "beam/grid/walker.h"

struct drift {
    const struct terrain *terrain;
    /* By spot. */
    float *potential; /* In units of score. */
    float *sources;
    float *shares; /* 1 over the number of neighbours. */
    float *pulls;  /* Room for one row. */
};

/* False if memory ran out; free it either way. */
bool drift_create(struct drift *drift, const struct terrain *terrain);
void drift_free(struct drift *drift);

/* Takes the sources from the walker's board. */
void drift_find_sources(struct drift *drift, const struct walker *walker);

/* Fits the potential to the sources: from nothing, or a little further. */
void drift_settle(struct drift *drift);
void drift_relax(struct drift *drift);

/* Finds the sources and relaxes, but only near the blank. */
void drift_touch_up(struct drift *drift, const struct walker *walker);

#endif
