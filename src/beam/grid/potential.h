/* The blank's potential: the part of a node's score that says where on the board the blank should
 * be. It is computed from the best node's board alone, and serves all nodes for a few moves. It is
 * the sum of a Poisson field and an attraction to the tiles that should be placed next. */
#ifndef FIFTEEN_BEAM_GRID_POTENTIAL_H
#define FIFTEEN_BEAM_GRID_POTENTIAL_H

#include "beam/grid/board.h"

/* Tiles near an edge mostly need to go inward, so tile costs alone would draw the blank into a
 * corner and keep it there. This field's gradient cancels that pull as well as any can, by least
 * squares. That makes it the solution of a Poisson equation, which is found by successive
 * over-relaxation. The first three arrays are indexed by padded cell. */
struct poisson {
    const struct cost_model *costs;
    float *field; /* In units of score. */
    float *sources;
    float *shares; /* 1 over the number of neighbours. */
    float *pulls;  /* Scratch for one row. */
};

/* False if memory ran out. */
bool poisson_create(struct poisson *poisson, struct beam_arena *arena,
                    const struct cost_model *costs);

/* Solves for the field from scratch. */
void poisson_settle(struct poisson *poisson);
/* Adjusts the field to sources that have changed a little. */
void poisson_relax(struct poisson *poisson);

/* The order in which the cells of a large board are finished.
 *
 * Unguided, the blank would do the easy work everywhere, and leave clusters of misplaced tiles that
 * it cannot reach without disturbing solved ones. So the board is finished in strips, from the far
 * sides inward, until only a core around the blank's home is left. */
struct strip_order {
    const struct cost_model *costs;
    int32_t *padded_cells; /* In order, without those of the core. */
    size_t count;
    size_t done;      /* How many of them were solved at the last update. */
    size_t most_done; /* The greatest that `done` has been. */
};

enum beam_phase {
    PHASE_ROAM,   /* The blank roams, and brings all tiles near home. */
    PHASE_STRIPS, /* It is attracted to the next tile in the strip order. */
    PHASE_CORE,   /* It is attracted to all misplaced tiles. A small board starts here. */
};

struct blank_potential {
    const struct cost_model *costs;
    enum beam_phase phase;
    struct poisson poisson;
    struct strip_order strips;
    /* The attraction at a cell is the sum of its column's and its row's, in units of score. */
    float *by_column;
    float *by_row;
    float *work; /* Scratch for each column and row. */
    float poisson_weight;
    float attraction_weight;
    uint64_t next_full_update; /* As a count of expanded nodes. */
};

/* False if memory ran out. */
bool potential_create(struct blank_potential *potential, struct beam_arena *arena,
                      const struct board_cursor *start);

/* Follows the best node, given its board and Manhattan distance. `expanded` counts the nodes
 * expanded so far, and decides whether the whole board is updated or only the blank's surroundings.
 */
void potential_update(struct blank_potential *potential, const struct board_cursor *best,
                      uint32_t distance, uint64_t expanded);

/* Ends PHASE_ROAM early. False if it has already ended. */
bool potential_stop_roaming(struct blank_potential *potential);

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
