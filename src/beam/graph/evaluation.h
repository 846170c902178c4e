/* What the beam charges for a tile that is away from home. */
#ifndef FIFTEEN_BEAM_GRAPH_EVALUATION_H
#define FIFTEEN_BEAM_GRAPH_EVALUATION_H

#include "model/state_space.h"

/* No one style suits every graph. Each trait is at least 0. */
enum cost_param {
    PARAM_CONVEXITY, /* Each step from home costs this much more than the one before. */
    PARAM_CHOICE,    /* A step is cheaper where several lead home, as more visits will help. */
    PARAM_STEEPNESS, /* Tiles weigh more the farther their homes are from the blanks', */
    PARAM_GATHERING, /* but all alike pay this for the square of their distance. */
    PARAM_PULL,      /* Of the heaviest stray on the blanks, for each step, in steps of its own. */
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
bool cost_table_create(struct cost_table *table, const struct state_space *space,
                       struct cost_params params, uint64_t seed);
void cost_table_free(struct cost_table *table, const struct state_space *space);

/* What a board costs: each tile's price, times its weight, and terms that steer the blanks. */
struct graph_evaluation {
    const struct state_space *space;
    struct cost_table costs;
    uint32_t weights[MAX_SEARCH_CELLS]; /* By piece. */
    int64_t field[MAX_SEARCH_CELLS];    /* By cell: what a blank there adds. */
    uint32_t focus;                     /* A tile that blanks should keep near until it is home, */
    int64_t pull;                       /* at this cost for each step away; or 0. */
};

static inline int64_t tile_cost(const struct graph_evaluation *evaluation, uint32_t piece,
                                uint32_t cell)
{
    return (int64_t)evaluation->weights[piece] *
           evaluation->costs.entries[piece * evaluation->space->cells + cell];
}

/* Keeping the blanks from drifting into a corner.
 *
 * Tiles near the rim mostly want to go inward, which draws the blanks outward, and there they stay.
 * A field on the blanks' cells whose slopes best match the tiles' wishes cancels that, and leaves
 * the wishes that a blank can grant by going round in a loop. */

/* Brings the tariff's field nearer to the least-squares fit for this node's board. */
void fit_field(struct graph_evaluation *evaluation, const uint16_t *pieces, unsigned sweeps);

#endif
