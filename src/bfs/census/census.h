/* A census in progress, and its two methods: a dense search over an array of bits, and a sparse one
 * over a hash set. */
#ifndef FIFTEEN_BFS_CENSUS_CENSUS_H
#define FIFTEEN_BFS_CENSUS_CENSUS_H

#include "base/budget.h"
#include "model/board.h"

#include <fifteen/census.h>

enum { MAX_CENSUS_CELLS = 10000, MAX_ANTIPODES = 1000 };

struct fifteen_census {
    fifteen_context *context;
    fifteen_metric metric;
    uint64_t *depths;
    size_t depth_count;
    size_t capacity;
    uint64_t states;
    fifteen_board *antipodes[MAX_ANTIPODES];
    size_t antipode_count;
};

/* All the tiles with one number. */
struct tile_kind {
    uint32_t tile;
    uint32_t count;
};

struct census_run {
    fifteen_context *context;
    const fifteen_board *goal;
    const struct graph *graph;
    fifteen_metric metric;
    struct budget budget;
    struct tile_kind *kinds; /* First the blanks, even if none; then tiles, rarest first. */
    uint32_t kind_count;
    uint32_t *kind_of; /* By tile. */
    bool is_bipartite;
    bool has_identical_tiles;
    /* The logarithm of the number of reachable boards; with identical tiles, of an upper bound. */
    double states_log;
    fifteen_census *census;
};

/* Sets the error if it fails. Either way, call census_run_free(), which leaves the run's census. */
fifteen_status census_run_create(const fifteen_board *goal, fifteen_metric metric,
                                 const fifteen_limits *limits, struct census_run *run);
void census_run_free(struct census_run *run);

/* Records the number of boards at the next distance. Returns false if memory ran out. */
bool census_run_add_depth(struct census_run *run, uint64_t count);
/* Adds one of the farthest boards, for the caller to fill. NULL if memory ran out. */
fifteen_board *census_run_add_antipode(struct census_run *run);
/* Reports progress, with `found` boards beyond the distances that are recorded. */
void census_run_report(struct census_run *run, uint64_t found);

/* The dense method needs a second copy of its bits unless every move changes a board's parity. */
static inline unsigned census_run_bits_per_board(const struct census_run *run)
{
    return run->is_bipartite && run->metric == FIFTEEN_METRIC_STM ? 1 : 2;
}

/* Each method says how many bytes it needs, which may be infinite. Neither sets a message. */

/* Runs on all threads, with one or two bits for every board, reachable or not. */
double census_dense_bytes(const struct census_run *run);
fifteen_status census_dense_count(struct census_run *run);

/* Runs on one thread, and stores the boards that it finds. It suits cycles, trees and other puzzles
 * on which few boards can be reached. */
double census_sparse_bytes(const struct census_run *run);
fifteen_status census_sparse_count(struct census_run *run);

#endif
