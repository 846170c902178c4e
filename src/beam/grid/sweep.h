/* The order in which a large board is finished.
 *
 * Left to itself, the blank would do the easy work everywhere and leave knots scattered over solved
 * ground, which it cannot cross without undoing it. So strips are peeled off the board, until only
 * a core round the blank's home is left, and the blank is kept near the next tile to place. */
#ifndef FIFTEEN_BEAM_GRID_SWEEP_H
#define FIFTEEN_BEAM_GRID_SWEEP_H

#include "beam/grid/walker.h"

struct sweep {
    const struct terrain *terrain;
    int32_t *spots; /* All but the core's. */
    size_t count;
    size_t done;      /* So many were solved at the last look. */
    size_t most_done; /* At any look. */
};

/* False if memory ran out; free it either way. */
bool sweep_create(struct sweep *sweep, const struct terrain *terrain);
void sweep_free(struct sweep *sweep);

/* Moves on past the spots that are solved on the walker's board, after going back `again`. */
void sweep_follow(struct sweep *sweep, const struct walker *walker, size_t again);

/* The cell of the tile that belongs on the first unsolved spot, which there must be. */
uint32_t sweep_next_tile(const struct sweep *sweep, const struct walker *walker);

#endif
