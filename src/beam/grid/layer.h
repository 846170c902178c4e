/* The nodes at one depth of the search, and the choice of those that go on. */
#ifndef FIFTEEN_BEAM_GRID_LAYER_H
#define FIFTEEN_BEAM_GRID_LAYER_H

#include "beam/grid/walker.h"

/* A move is never taken straight back, so only the first node has a fourth child. By pushes,
 * a node keeps only as many of its best. */
enum { BRANCHES = 3 };
/* What a node's fields can hold. */
enum { MAX_LAYER_WIDTH = 1 << 21, MAX_DISTANCE = (1 << 27) - 1, MAX_RUN = 31 };
static const int32_t no_child = INT32_MAX;

struct node {
    uint64_t hash;
    int32_t cost; /* Of the tiles and the network, less an amount that is the same for the layer. */
    int32_t score;          /* The cost and the guide's part. */
    uint32_t distance : 27; /* Manhattan. */
    uint32_t run : 5;       /* How many times the move was made since the parent. */
    uint32_t parent : 21;
    uint32_t move : 2;
    uint32_t length : 9; /* Of its path. */
};

struct layer {
    fifteen_context *context;
    size_t capacity;
    struct node *nodes; /* In the order of the search tree. */
    size_t count;
    size_t leader; /* The node with the best score. */
    struct path *parents;
    struct path *paths; /* Of the nodes, filled in as each has its children. */
    /* BRANCHES places for each node. Their scores stand apart too, with no_child for none. */
    struct node *children;
    int32_t *scores;
    uint32_t *chosen;
    uint64_t *seen; /* Hashes of recent nodes, of this depth or less. */
    size_t seen_count;
    uint64_t generated; /* All the children that there have been. */
};

/* The memory that each unit of capacity may take. */
size_t layer_node_bytes(void);

/* Holds only `first`. False if memory ran out; free it either way. */
bool layer_create(struct layer *layer, fifteen_context *context, size_t capacity,
                  struct node first);
void layer_free(struct layer *layer);

/* Replaces the nodes by the best `width` in the first `places` of children, less those already
 * seen. If that leaves none, returns false and keeps the nodes as they were. */
bool layer_select(struct layer *layer, size_t places, size_t width);

/* Drops the nodes whose paths begin with another word than the leader's, and that word from the
 * paths of the rest. */
void layer_drop_first_word(struct layer *layer);

#endif
