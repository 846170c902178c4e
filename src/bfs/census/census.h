/* What the two ways of taking a census share: the puzzle, and the counts as they come in. */
#ifndef FIFTEEN_BFS_CENSUS_CENSUS_H
#define FIFTEEN_BFS_CENSUS_CENSUS_H

#include "base/budget.h"
#include "model/board.h"

#include <fifteen/census.h>

enum { MAX_CENSUS_CELLS = 10000, MAX_ANTIPODES = 1000 };

struct fifteen_census {
    fifteen_context *context;
    uint64_t *depths;
    size_t depth_count;
    size_t capacity;
    uint64_t states;
    fifteen_board *antipodes[MAX_ANTIPODES];
    size_t antipode_count;
};

/* Tiles that are alike. */
struct tile_kind {
    uint32_t tile;
    uint32_t count;
};

struct census_run {
    fifteen_context *context;
    const fifteen_board *goal;
    const struct graph *graph;
    struct budget budget;
    struct tile_kind
        *kinds; /* The blanks, even if there are none, then from the rarest tiles up. */
    uint32_t kind_count;
    uint32_t *kind_of; /* By tile. */
    bool is_bipartite;
    bool has_identical_tiles;
    double states_log; /* Exact, unless there are colours: then an upper bound. */
    fifteen_census *census;
};

/* Sets the error if it fails. Either way the canvass may be freed, which leaves its census. */
fifteen_status census_run_create(const fifteen_board *goal, const fifteen_limits *limits,
                                 struct census_run *run);
void census_run_free(struct census_run *run);

/* Records the count at the next distance. Returns false if memory ran out. */
bool census_run_add_depth(struct census_run *run, uint64_t count);
/* Another of the farthest boards, for the caller to fill; NULL if memory ran out. */
fifteen_board *census_run_add_antipode(struct census_run *run);
/* Passes on the progress, where `found` boards are not yet recorded. */
void census_run_report(struct census_run *run, uint64_t found);

/* The two ways to take a census. Each says how many bytes it needs, which may be infinite, and
 * fails with a bare status. */

/* On all threads, with a bit for each board, or two unless the graph is bipartite. */
double census_dense_bytes(const struct census_run *run);
fifteen_status census_dense_count(struct census_run *run);

/* On one, with a list of the boards: for cycles, trees and others on which few can be reached. */
double census_sparse_bytes(const struct census_run *run);
fifteen_status census_sparse_count(struct census_run *run);

#endif
