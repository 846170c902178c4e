/* A breadth-first search that yields one cell at a time, so that it costs only what is looked at.
 */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_BUILDER_H
#define FIFTEEN_CONSTRUCT_GRAPH_BUILDER_H

#include "base/budget.h"
#include "model/graph_problem.h"
#include "model/moves.h"
#include "theory/block_tree.h"

struct lazy_bfs_entry {
    uint32_t search; /* The rest is stale unless this is the current one. */
    uint32_t from;   /* NOWHERE for a source. */
    uint32_t distance;
};

struct lazy_bfs {
    const struct graph *graph;
    const bool *allowed;
    struct lazy_bfs_entry *seen; /* By cell. */
    uint32_t *queue;             /* The cells that were found, nearest first. */
    uint32_t search;
    uint32_t found;
    uint32_t yielded;
    uint32_t expanded;
    uint64_t work; /* Edges followed, in all searches. */
};

/* Returns false if memory ran out. Either way the probe must be freed. */
bool lazy_bfs_create(const fifteen_context *context, const struct graph *graph,
                     struct lazy_bfs *bfs);
void lazy_bfs_free(const fifteen_context *context, struct lazy_bfs *bfs);

/* Starts a search of the `allowed` cells other than `barred`, which may be NOWHERE. */
void lazy_bfs_begin(struct lazy_bfs *bfs, const bool *allowed, uint32_t barred);
void lazy_bfs_add_source(struct lazy_bfs *bfs, uint32_t cell);
/* Both at once, for a single source and no bar. */
void lazy_bfs_begin_at(struct lazy_bfs *bfs, const bool *allowed, uint32_t source);

/* The next nearest cell, sources first, or NOWHERE. */
uint32_t lazy_bfs_next(struct lazy_bfs *bfs);

/* Goes on to the first cell where `values` has `wanted`, or NOWHERE. */
uint32_t lazy_bfs_find(struct lazy_bfs *bfs, const uint32_t *values, uint32_t wanted);

/* UNREACHABLE for a cell that has not been found so far. */
static inline uint32_t lazy_bfs_distance(const struct lazy_bfs *bfs, uint32_t cell)
{
    return bfs->seen[cell].search == bfs->search ? bfs->seen[cell].distance : UNREACHABLE;
}

/* The next cell on the way back to a source. */
static inline uint32_t lazy_bfs_from(const struct lazy_bfs *bfs, uint32_t cell)
{
    return bfs->seen[cell].from;
}

/* An arrangement that writes down the moves made on it, and the ways to bring it blanks. */

struct recorder {
    const struct graph *graph;
    uint32_t *tiles;
    /* Every tile and blank also has a name of its own, at first the cell that it starts on. */
    uint32_t *labels; /* By cell. */
    uint32_t *places; /* By name. */
    fifteen_moves moves;
    bool too_long; /* Like a failure of `slides`, it stops the writing but not the moves. */
    struct lazy_bfs bfs;
    bool *kept; /* All false between calls. */
};

/* Returns false if memory ran out. Either way the mover must be freed. */
bool recorder_create(fifteen_context *context, const struct graph *graph, const uint32_t *tiles,
                     struct recorder *recorder);
void recorder_free(struct recorder *recorder);

/* A move that undoes the last one strikes it out. */
void recorder_slide(struct recorder *recorder, uint32_t from, uint32_t to);

/* Plays a list of moves, or undoes them from the last to the first. */
void recorder_play(struct recorder *recorder, const fifteen_moves *moves);
void recorder_undo(struct recorder *recorder, const fifteen_moves *moves);

void recorder_swap_labels(struct recorder *recorder, uint32_t a, uint32_t b);

/* Empties whichever of the probe's sources is nearest to a blank, and returns it, or NOWHERE. */
uint32_t recorder_clear_source(struct recorder *recorder);

/* These move only tiles on `allowed` cells, and never the one on `barred`, which may be NOWHERE.
 * The blanks must be within reach. */

void recorder_clear(struct recorder *recorder, const bool *allowed, uint32_t barred, uint32_t cell);

/* Brings in the nearest blanks until that many of the cells are empty. */
void recorder_gather(struct recorder *recorder, const bool *allowed, uint32_t barred,
                     const uint32_t *cells, uint32_t count, uint32_t blanks);

/* What the steps of the construction share. They work on one zone at a time, and close its cells as
 * the right tiles arrive. Moves may be made on the goal too: they are undone at the very end. */

/* A path of cells between two earlier ones, which may be the same, or one cell on a bridge. */
struct ear {
    uint32_t first; /* Its cells are at order[first], beginning beside `from`. */
    uint32_t size;
    uint32_t from;
    uint32_t to; /* NOWHERE for a cell on a bridge. */
    bool odd;    /* Whether it closes an odd cycle, given that no earlier ear has. */
};

struct builder {
    fifteen_context *context;
    const struct graph *graph;
    const struct block_tree *tree;
    struct recorder board;
    struct recorder goal;
    struct lazy_bfs route;
    bool *everywhere; /* All true. */
    bool *open;       /* The zone's unfinished cells. */
    uint32_t
        *bridge_parent; /* By cell: the neighbour that it hangs from by a bridge, or NOWHERE. */
    uint32_t
        *scratch; /* Room for a list of cells, for a function that calls no other user of it. */
    bool failed;  /* Memory ran out. */

    const struct budget *budget; /* Or NULL. */
    uint64_t work_at_poll;
    fifteen_status polled;

    /* The zone, as plan_ears() grows it. */
    uint32_t *order;
    uint32_t *rank; /* By cell: its index in `order`. */
    bool *side;     /* By cell: it differs across every edge before the first odd ear. */
    bool *unplanned;
    struct ear *ears;
    uint32_t size;
    uint32_t ear_count;
};

/* Returns false if memory ran out. Either way the yard must be freed. */
bool builder_create(const struct graph_problem *problem, const struct block_tree *tree,
                    const struct budget *budget, struct builder *builder);
void builder_free(struct builder *builder);

/* FIFTEEN_OK while there is any point in going on. */
fifteen_status builder_status(struct builder *builder);

void builder_set_open(struct builder *builder, const uint32_t *cells, uint32_t count, bool open);

/* Whether the board has the goal's tiles on these cells. */
bool builder_matches(const struct builder *builder, const uint32_t *cells, uint32_t count);

/* The number of a cell's open neighbours, and the first of them other than `a` and `b`. */
uint32_t builder_degree(const struct builder *builder, uint32_t cell);
uint32_t builder_other_neighbour(const struct builder *builder, uint32_t cell, uint32_t a,
                                 uint32_t b);

/* Grows a zone from a shortest cycle by short ears, breadth first. Filled in the opposite order,
 * the cells that are left stay compact, and their tiles can still pass each other. */

/* Plans the open cells, which are listed and include one with three open neighbours, and sets their
 * stems. order[0] is in no ear. Unless the cells form a tree, the first ear completes the cycle,
 * and the second begins at order[0] too. Only with `loops` may a later ear end where it begins. An
 * ear of several cells has no edges to earlier cells but the two at its ends. The plan is void if
 * the yard has stopped. */
void plan_ears(struct builder *builder, const uint32_t *cells, uint32_t count, bool loops);

/* Takes one tile to one cell, whatever that does to the other tiles on open cells. */

/* The open cells must be 2-connected with a blank, or one room with no stuck tile, or hold no other
 * tile. Every bridge among them must be some cell's stem, unless it leads to a dead end.
 * Both return false if no open cell has such a tile. */
bool move_nearest_tile(struct builder *builder, uint32_t tile, uint32_t target);
bool move_labelled_tile(struct builder *builder, uint32_t label, uint32_t target);

/* Lines and cycles, where tiles keep their order and only have to roll into place. */

/* Makes the cells, which are listed in order and include a blank, match the goal in the fewest
 * moves. Returns false, with no move made, if the order of the tiles forbids it. */
bool solve_line_or_ring(struct builder *builder, const uint32_t *cells, uint32_t length,
                        bool closed);

/* A room with two blanks or more, where every arrangement can be reached. */

/* The cells are its region, which is open, and holds all the blanks of both board and goal. */
void solve_room(struct builder *builder, const uint32_t *cells, uint32_t count, uint32_t blanks);

/* A block with one blank, other than a bridge or a cycle. */

/* The cells are open, hold the blank of both board and goal, and pass the rule. */
void solve_block(struct builder *builder, const uint32_t *cells, uint32_t count);

#endif
