/* What the beam charges for a tile that is away from home. */
#ifndef FIFTEEN_BEAM_GRAPH_PRICES_H
#define FIFTEEN_BEAM_GRAPH_PRICES_H

#include "model/state_space.h"

/* No one style suits every graph. Each trait is at least 0. */
enum trait {
    TRAIT_CONVEXITY, /* Each step from home costs this much more than the one before. */
    TRAIT_CHOICE,    /* A step is cheaper where several lead home, as more visits will help. */
    TRAIT_STEEPNESS, /* Tiles weigh more the farther their homes are from the blanks', */
    TRAIT_GATHERING, /* but all alike pay this for the square of their distance. */
    TRAIT_PULL,      /* Of the heaviest stray on the blanks, for each step, in steps of its own. */
    TRAITS,
};

struct style {
    double traits[TRAITS];
};

struct prices {
    uint32_t *table;                 /* By piece and then by cell. */
    uint32_t step[MAX_SEARCH_CELLS]; /* By piece: about what a step from home costs. */
};

/* The seed varies the weights a little. False if memory ran out. */
bool prices_create(struct prices *prices, const struct state_space *space, struct style style,
                   uint64_t seed);
void prices_free(struct prices *prices, const struct state_space *space);

#endif
