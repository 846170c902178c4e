/* An arrangement that writes down the moves made on it, and the ways to bring it blanks. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_MOVER_H
#define FIFTEEN_CONSTRUCT_GRAPH_MOVER_H

#include "construct/graph/probe.h"
#include "model/moves.h"

struct mover {
    const struct graph *graph;
    uint32_t *tiles;
    /* Every tile and blank also has a name of its own, at first the cell that it starts on. */
    uint32_t *names;  /* By cell. */
    uint32_t *places; /* By name. */
    fifteen_moves moves;
    bool too_long; /* Like a failure of `slides`, it stops the writing but not the moves. */
    struct probe probe;
    bool *kept; /* All false between calls. */
};

/* Returns false if memory ran out. Either way the mover must be freed. */
bool mover_create(fifteen_context *context, const struct graph *graph, const uint32_t *tiles,
                  struct mover *mover);
void mover_free(struct mover *mover);

/* A move that undoes the last one strikes it out. */
void mover_slide(struct mover *mover, uint32_t from, uint32_t to);

/* Plays a list of moves, or undoes them from the last to the first. */
void mover_play(struct mover *mover, const fifteen_moves *moves);
void mover_undo(struct mover *mover, const fifteen_moves *moves);

void mover_swap_names(struct mover *mover, uint32_t a, uint32_t b);

/* Empties whichever of the probe's sources is nearest to a blank, and returns it, or NOWHERE. */
uint32_t mover_clear_source(struct mover *mover);

/* These move only tiles on `allowed` cells, and never the one on `barred`, which may be NOWHERE.
 * The blanks must be within reach. */

void mover_clear(struct mover *mover, const bool *allowed, uint32_t barred, uint32_t cell);

/* Brings in the nearest blanks until that many of the cells are empty. */
void mover_gather(struct mover *mover, const bool *allowed, uint32_t barred, const uint32_t *cells,
                  uint32_t count, uint32_t blanks);

#endif
