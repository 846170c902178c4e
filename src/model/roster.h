/* Where each tile is, kept up to date as moves are played, to find the slides that a tile has. */
#ifndef FIFTEEN_MODEL_ROSTER_H
#define FIFTEEN_MODEL_ROSTER_H

#include "model/board.h"
#include "model/moves.h"

struct roster {
    fifteen_board *board; /* Its own copy. */
    const struct graph *graph;
    uint32_t highest;
    uint32_t *first; /* The cells that hold tile t are at first[t] up to first[t + 1] */
    uint32_t *cells; /* in this list, */
    uint32_t *index; /* and this says where in it each cell is. */
};

/* The roster must be freed afterwards, even on failure. */
fifteen_status roster_create(const fifteen_board *board, struct roster *roster);
void roster_free(struct roster *roster);

/* The slide must be legal. */
void roster_play(struct roster *roster, struct slide slide);

/* Stores the one slide that a tile can make and returns NULL, or says why there is not just one. */
const char *roster_find_slide(const struct roster *roster, uint32_t tile, struct slide *slide);

#endif
