/* The evaluation function of the beam search on graphs: a weighted cost for each tile that is away
 * from home, and two terms that steer the blanks. */
#ifndef FIFTEEN_BEAM_GRAPH_EVALUATION_H
#define FIFTEEN_BEAM_GRAPH_EVALUATION_H

#include "beam/common/arena.h"
#include "model/state_space.h"

/* No one set of values suits every graph, so they are tuned during the search. None is negative. */
enum cost_param {
    PARAM_CONVEXITY, /* Each step from home costs this much more than the one before. */
    PARAM_CHOICE, /* The discount on a step where several lead home, since more moves then help. */
    PARAM_STEEPNESS, /* How fast a tile's weight grows with its home's distance from the blanks'. */
    PARAM_GATHERING, /* The cost of the square of a tile's distance, whatever its weight. */
    PARAM_PULL,      /* The focus tile's pull on the blanks, relative to its own cost for a step. */
    PARAMS,
};

struct cost_params {
    double values[PARAMS];
};

struct cost_table {
    uint32_t *entries;               /* By piece and then by cell. */
    uint32_t step[MAX_SEARCH_CELLS]; /* By piece: about what a step from home costs. */
};

/* The seed varies the weights a little. False if memory ran out. */
bool cost_table_create(struct cost_table *table, struct beam_arena *arena,
                       const struct state_space *space, struct cost_params params, uint64_t seed);

struct graph_evaluation {
    const struct state_space *space;
    struct cost_table costs;
    uint32_t weights[MAX_SEARCH_CELLS]; /* By piece: multiplies its entries in the table. */
    int64_t field[MAX_SEARCH_CELLS];    /* By cell: what a blank there adds. */
    uint32_t focus; /* A tile that the blanks should stay near until it is home. */
    int64_t pull;   /* The cost of each step from it to the nearest blank. */
};

static inline int64_t tile_cost(const struct graph_evaluation *evaluation, uint32_t piece,
                                uint32_t cell)
{
    return (int64_t)evaluation->weights[piece] *
           evaluation->costs.entries[piece * evaluation->space->cells + cell];
}

/* Brings the field nearer to its least-squares fit for a board, given as each cell's piece.
 *
 * Tiles near the rim mostly need to go inward, which draws the blanks outward and keeps them there.
 * A field whose gradient best matches that pull cancels it, and leaves only the gains that a blank
 * can make by going around a cycle. */
void fit_field(struct graph_evaluation *evaluation, const uint16_t *pieces, unsigned sweeps);

#endif
