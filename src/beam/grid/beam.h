/* A beam search, one depth at a time: of all the children of its nodes, only the best go on.
 * What it finds depends on the widths that it is given, and never on threads or kernel. */
#ifndef FIFTEEN_BEAM_GRID_BEAM_H
#define FIFTEEN_BEAM_GRID_BEAM_H

#include "base/pool.h"
#include "beam/grid/guide.h"
#include "beam/grid/layer.h"
#include "beam/grid/network.h"
#include "model/moves.h"

struct beam_options {
    const struct weights *weights;
    const struct network *network; /* Built from them. */
    size_t capacity;               /* The greatest width. */
    unsigned workers;              /* The size of the crew. */
    uint64_t longest;              /* Longer solutions are of no interest. */
    bool by_pushes;                /* A depth is a whole push, and not one tile's step. */
    int32_t turn_cost;             /* By steps, what each change of direction adds to the score. */
    uint64_t variant; /* Any but 0 varies the costs, so that the search finds something new. */
};

enum beam_state {
    BEAM_RUNNING,
    BEAM_SOLVED,    /* The leader is the goal. */
    BEAM_STALLED,   /* The leader has long come no nearer to it. */
    BEAM_EXHAUSTED, /* No child was new and could finish soon enough. */
};

struct beam {
    struct beam_options options;
    network_kernel kernel;
    struct terrain terrain;
    struct guide guide;
    struct layer layer;
    struct walker *walkers;  /* One for each worker. */
    fifteen_moves trunk;     /* The moves that all nodes have in common, before their paths. */
    uint32_t length;         /* Of the leader's path. By steps, all are as long. */
    int32_t base_cost;       /* Taken off every cost, to keep them small. */
    uint32_t record;         /* The least distance that a leader has had. */
    uint64_t progress_depth; /* When that or the sweep last moved on. */
    uint64_t expanded;
    atomic_size_t arrival; /* The first place among the children that holds the goal. */
};

/* The position must be unsolved, with both sides at least 2. False if memory ran out; free it
 * either way. The beam must stay where it is in memory. */
bool beam_create(struct beam *beam, const struct grid_problem *problem,
                 const struct beam_options *options);
void beam_free(struct beam *beam);

/* Goes one move deeper, keeping at most `width` nodes. The crew may be NULL. */
enum beam_state beam_advance(struct beam *beam, struct pool *pool, size_t width);

static inline uint64_t beam_depth(const struct beam *beam)
{
    return beam->trunk.length + beam->length;
}

static inline const struct node *beam_leader(const struct beam *beam)
{
    return &beam->layer.nodes[beam->layer.leader];
}

struct path beam_path(const struct beam *beam, const struct node *node);

/* Appends the moves from the start to the leader. */
void beam_append_moves(const struct beam *beam, fifteen_moves *moves);

#endif
