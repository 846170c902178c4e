/* How one board stands, as bytes: its bound, its best moves, and its search if that is under way.
 * A checkpoint holds these, and the ranks of a cluster send them. */
#ifndef FIFTEEN_SOLVE_CHECKPOINT_STANDING_H
#define FIFTEEN_SOLVE_CHECKPOINT_STANDING_H

#include "base/varint.h"
#include "ida/search.h"
#include "model/solution.h"

struct standing {
    bool is_finished;
    double seconds;
    fifteen_solution *solution;
    struct search *search; /* Or NULL, to write none. */
};

/* The search may be running, if this is called from its report of progress. */
void standing_write(struct text *packed, struct standing standing);

/* Fills the solution and the search, which must both be new, from any bytes at all. Returns a bare
 * status: FIFTEEN_BAD_INPUT if they are malformed. The moves may yet be wrong for the board. */
fifteen_status standing_read(struct span bytes, struct standing *standing);

#endif
