/* The nodes at one depth of the search, and the choice of those that go on. */
#ifndef FIFTEEN_BEAM_GRID_SEARCH_H
#define FIFTEEN_BEAM_GRID_SEARCH_H

#include "base/parallel.h"
#include "beam/grid/board.h"
#include "beam/grid/network.h"
#include "beam/grid/potential.h"
#include "model/moves.h"

/* A move is never taken straight back, so only the first node has a fourth child. By pushes,
 * a node keeps only as many of its best. */
enum { BRANCHES = 3 };
/* What a node's fields can hold. */
enum { MAX_LAYER_WIDTH = 1 << 21, MAX_DISTANCE = (1 << 27) - 1, MAX_RUN = 31 };
static const int32_t no_child = INT32_MAX;

struct grid_node {
    uint64_t hash;
    int32_t cost; /* Of the tiles and the network, less an amount that is the same for the layer. */
    int32_t score;          /* The cost and the guide's part. */
    uint32_t distance : 27; /* Manhattan. */
    uint32_t run : 5;       /* How many times the move was made since the parent. */
    uint32_t parent : 21;
    uint32_t move : 2;
    uint32_t length : 9; /* Of its path. */
};

struct grid_layer {
    fifteen_context *context;
    size_t capacity;
    struct grid_node *nodes; /* In the order of the search tree. */
    size_t count;
    size_t best; /* The node with the best score. */
    struct packed_path *parents;
    struct packed_path *paths; /* Of the nodes, filled in as each has its children. */
    /* BRANCHES places for each node. Their scores stand apart too, with no_child for none. */
    struct grid_node *children;
    int32_t *scores;
    uint32_t *chosen;
    uint64_t *seen; /* Hashes of recent nodes, of this depth or less. */
    size_t seen_count;
    uint64_t generated; /* All the children that there have been. */
};

/* The memory that each unit of capacity may take. */
size_t layer_node_bytes(void);

/* A beam search, one depth at a time: of all the children of its nodes, only the best go on.
 * What it finds depends on the widths that it is given, and never on threads or kernel. */

struct grid_beam_options {
    const struct beam_weights *weights;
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

struct grid_beam {
    struct grid_beam_options options;
    network_kernel kernel;
    struct cost_model costs;
    struct blank_potential potential;
    struct grid_layer layer;
    struct board_cursor *cursors; /* One for each worker. */
    fifteen_moves prefix;         /* The moves that all nodes have in common, before their paths. */
    uint32_t length;              /* Of the leader's path. By steps, all are as long. */
    int32_t base_cost;            /* Taken off every cost, to keep them small. */
    uint32_t record;              /* The least distance that a leader has had. */
    uint64_t progress_depth;      /* When that or the sweep last moved on. */
    uint64_t expanded;
    atomic_size_t arrival; /* The first place among the children that holds the goal. */
};

/* The position must be unsolved, with both sides at least 2. False if memory ran out; free it
 * either way. The beam must stay where it is in memory. */
bool grid_beam_create(struct grid_beam *beam, const struct grid_problem *problem,
                      const struct grid_beam_options *options);
void grid_beam_free(struct grid_beam *beam);

/* Goes one move deeper, keeping at most `width` nodes. The crew may be NULL. */
enum beam_state grid_beam_advance(struct grid_beam *beam, struct pool *pool, size_t width);

static inline uint64_t grid_beam_depth(const struct grid_beam *beam)
{
    return beam->prefix.length + beam->length;
}

static inline const struct grid_node *grid_beam_best(const struct grid_beam *beam)
{
    return &beam->layer.nodes[beam->layer.best];
}

struct packed_path grid_beam_path(const struct grid_beam *beam, const struct grid_node *node);

/* Appends the moves from the start to the leader. */
void grid_beam_append_moves(const struct grid_beam *beam, fifteen_moves *moves);

#endif
