/* What the two ways of taking a census share: the puzzle, and the counts as they come in. */
#ifndef FIFTEEN_BFS_CENSUS_CANVASS_H
#define FIFTEEN_BFS_CENSUS_CANVASS_H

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
struct kind {
    uint32_t tile;
    uint32_t count;
};

struct canvass {
    fifteen_context *context;
    const fifteen_board *goal;
    const struct graph *graph;
    struct budget budget;
    struct kind *kinds; /* The blanks, even if there are none, then from the rarest tiles up. */
    uint32_t kind_count;
    uint32_t *kind_of; /* By tile. */
    bool is_bipartite;
    bool has_colours;
    double states_log; /* Exact, unless there are colours: then an upper bound. */
    fifteen_census *census;
};

/* Sets the error if it fails. Either way the canvass may be freed, which leaves its census. */
fifteen_status canvass_create(const fifteen_board *goal, const fifteen_limits *limits,
                              struct canvass *canvass);
void canvass_free(struct canvass *canvass);

/* Records the count at the next distance. Returns false if memory ran out. */
bool canvass_add_depth(struct canvass *canvass, uint64_t count);
/* Another of the farthest boards, for the caller to fill; NULL if memory ran out. */
fifteen_board *canvass_add_antipode(struct canvass *canvass);
/* Passes on the progress, where `found` boards are not yet recorded. */
void canvass_report(struct canvass *canvass, uint64_t found);

#endif
