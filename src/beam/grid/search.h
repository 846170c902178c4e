/* Beam search on a grid, one layer at a time: of all the children of a layer's nodes, only the best
 * form the next layer. The result depends on the widths given, and never on threads or kernel. */
#ifndef FIFTEEN_BEAM_GRID_SEARCH_H
#define FIFTEEN_BEAM_GRID_SEARCH_H

#include "base/parallel.h"
#include "beam/grid/board.h"
#include "beam/grid/network.h"
#include "beam/grid/potential.h"
#include "model/moves.h"

/* The most children of a node. A move is never undone at once, so only the root has a fourth. With
 * multi-tile moves a node has more, and keeps this many of the best. */
enum { BRANCHES = 3 };
/* The limits of a node's bit fields. */
enum { MAX_LAYER_WIDTH = 1 << 21, MAX_DISTANCE = (1 << 27) - 1, MAX_RUN = 31 };
static const int32_t no_child = INT32_MAX;

struct grid_node {
    uint64_t hash;
    int32_t cost;           /* Tile costs and the network's score, less a constant for the layer. */
    int32_t score;          /* The cost plus the blank's potential. */
    uint32_t distance : 27; /* Manhattan. */
    uint32_t run : 5;       /* How many times `move` was made since the parent. */
    uint32_t parent : 21;
    uint32_t move : 2;
    uint32_t length : 9; /* Of its path. */
};

struct grid_layer {

    struct grid_node *nodes; /* In the order of the search tree. */
    size_t count;
    size_t best;                 /* The node with the best score. */
    struct packed_path *parents; /* The paths of the layer before. */
    struct packed_path *paths;   /* The nodes' own, filled in as each is expanded. */
    /* BRANCHES places for each node. `scores` repeats their scores, with no_child for an empty
     * place. */
    struct grid_node *children;
    int32_t *scores;
    uint32_t *chosen;
    uint64_t *seen; /* A direct-mapped table of the hashes of recent nodes. */
    size_t seen_count;
    uint64_t generated; /* Children, in all layers so far. */
};

/* The memory that a beam needs for its layers, at this greatest width. */
uint64_t grid_beam_layer_bytes(size_t capacity);

struct grid_beam_options {
    const struct beam_weights *weights;
    const struct network *network; /* Built from the weights. */
    size_t capacity;               /* The greatest width. */
    unsigned workers;              /* The size of the thread pool. */
    uint64_t longest;              /* Longer solutions are of no interest. */
    bool multi_tile;               /* Each layer adds a multi-tile move. */
    int32_t turn_cost;             /* Otherwise, the cost of a change of direction. */
    uint64_t variant;              /* Unless it is 0, a seed that varies the costs. */
};

enum beam_state {
    BEAM_RUNNING,
    BEAM_SOLVED,    /* The best node is the goal. */
    BEAM_STALLED,   /* The best node has come no nearer to the goal for a long time. */
    BEAM_EXHAUSTED, /* Every child was a duplicate, or could not finish within `longest`. */
};

struct grid_beam {
    struct grid_beam_options options;
    network_kernel kernel;
    struct beam_arena arena;
    struct cost_model costs;
    struct blank_potential potential;
    struct grid_layer layer;
    struct board_cursor *cursors; /* One for each worker. */
    fifteen_moves prefix;         /* The moves that all nodes have in common, before their paths. */
    uint32_t length;              /* Of the best node's path. */
    int32_t base_cost;            /* Taken off every cost, to keep them small. */
    uint32_t least_distance;      /* The least Manhattan distance of any layer's best node. */
    uint64_t progress_depth;      /* The depth at which that last fell, or the strips advanced. */
    uint64_t expanded;
    atomic_size_t arrival; /* The first place among the children that holds the goal. */
};

/* The problem must be unsolved, with both sides at least 2. False if memory ran out; free the beam
 * either way. The struct must not be moved afterwards. */
bool grid_beam_create(struct grid_beam *beam, const struct grid_problem *problem,
                      const struct grid_beam_options *options);
void grid_beam_free(struct grid_beam *beam);

/* Makes the next layer, of at most `width` nodes. The pool may be NULL. */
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

/* Appends the moves from the start to the best node. */
void grid_beam_append_moves(const struct grid_beam *beam, fifteen_moves *moves);

#endif
