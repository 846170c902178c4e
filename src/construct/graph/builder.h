/* The state that the steps of the graph construction share, and the steps themselves. The words
 * part, block, room and corridor are defined in docs/reachability.md. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_BUILDER_H
#define FIFTEEN_CONSTRUCT_GRAPH_BUILDER_H

#include "base/budget.h"
#include "model/moves.h"
#include "model/state_space.h"
#include "theory/block_tree.h"

struct lazy_bfs_entry {
    uint32_t search; /* The entry is valid only if this is the current search. */
    uint32_t from;   /* NOWHERE for a source. */
    uint32_t distance;
};

/* A breadth-first search that yields one cell at a time, so that it costs only as much as the
 * caller looks at. One struct serves many searches in turn. */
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

/* Returns false if memory ran out. Call lazy_bfs_free() either way. */
bool lazy_bfs_create(const fifteen_context *context, const struct graph *graph,
                     struct lazy_bfs *bfs);
void lazy_bfs_free(const fifteen_context *context, struct lazy_bfs *bfs);

/* Starts a search of the `allowed` cells other than `barred`, which may be NOWHERE. */
void lazy_bfs_begin(struct lazy_bfs *bfs, const bool *allowed, uint32_t barred);
void lazy_bfs_add_source(struct lazy_bfs *bfs, uint32_t cell);
/* Starts a search from a single source, with no barred cell. */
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

/* A board that records the moves made on it. */
struct recorder {
    const struct graph *graph;
    uint32_t *tiles;
    /* Every tile and blank also has a unique label, at first the cell that it starts on. */
    uint32_t *labels; /* By cell. */
    uint32_t *places; /* The cell of each label. */
    fifteen_moves moves;
    size_t most_slides;
    bool too_long; /* The record is full: moves are still played, but no longer recorded. */
    struct lazy_bfs bfs;
    bool *kept; /* Scratch for recorder_gather(); all false between calls. */
};

/* Returns false if memory ran out. Call recorder_free() either way. */
bool recorder_create(fifteen_context *context, const struct graph *graph, const uint32_t *tiles,
                     struct recorder *recorder);
void recorder_free(struct recorder *recorder);

/* Plays and records a move. One that undoes the last move removes it from the record instead. */
void recorder_slide(struct recorder *recorder, uint32_t from, uint32_t to);

/* Plays a list of moves, or undoes them from the last to the first. */
void recorder_play(struct recorder *recorder, const fifteen_moves *moves);
void recorder_undo(struct recorder *recorder, const fifteen_moves *moves);

void recorder_swap_labels(struct recorder *recorder, uint32_t a, uint32_t b);

/* Brings a blank to whichever source of the recorder's search is nearest to one. Returns that
 * source, or NOWHERE if no blank is within reach. */
uint32_t recorder_clear_source(struct recorder *recorder);

/* The next two move only tiles on `allowed` cells, and never the one on `barred`, which may be
 * NOWHERE. Enough blanks must be within reach. */

/* Brings the nearest blank to the cell. */
void recorder_clear(struct recorder *recorder, const bool *allowed, uint32_t barred, uint32_t cell);

/* Brings in the nearest blanks until `blanks` of the cells are empty. */
void recorder_gather(struct recorder *recorder, const bool *allowed, uint32_t barred,
                     const uint32_t *cells, uint32_t count, uint32_t blanks);

/* An ear of the decomposition: a path of new cells between two earlier ones, which may be the same.
 * A single cell that hangs by a bridge counts as an ear too. */
struct ear {
    uint32_t first; /* Its cells are at order[first], beginning beside `from`. */
    uint32_t size;
    uint32_t from;
    uint32_t to; /* NOWHERE for a cell on a bridge. */
    bool odd;    /* Whether it closes an odd cycle, given that no earlier ear has. */
};

/* The steps work on one part at a time, and close its cells as the right tiles arrive. They may
 * make moves on the goal too, which are undone at the very end. */
struct builder {
    fifteen_context *context;
    const struct graph *graph;
    const struct block_tree *tree;
    struct recorder board;
    struct recorder goal;
    struct lazy_bfs route;
    bool *everywhere; /* All true. */
    bool *open;       /* The part's unfinished cells. */
    /* By cell: the neighbour that it hangs from by a bridge, or NOWHERE. */
    uint32_t *bridge_parent;
    /* A list of cells. A function that uses it must call no other that does. */
    uint32_t *scratch;
    bool failed; /* Memory ran out. */

    const struct budget *budget; /* Or NULL. */
    uint64_t work_at_poll;
    fifteen_status polled;

    /* The part's ear decomposition, from builder_plan_ears(). */
    uint32_t *order;
    uint32_t *rank; /* By cell: its index in `order`. */
    bool *side;     /* By cell: a 2-colouring, which is proper before the first odd ear. */
    bool *unplanned;
    struct ear *ears;
    uint32_t size;
    uint32_t ear_count;
};

/* Returns false if memory ran out. Call builder_free() either way. */
bool builder_create(const struct graph_problem *problem, const struct block_tree *tree,
                    const struct budget *budget, struct builder *builder);
void builder_free(struct builder *builder);

/* FIFTEEN_OK until memory runs out, a limit is passed, or the budget ends. The builder has then
 * stopped, and every step returns early. */
fifteen_status builder_status(struct builder *builder);

void builder_set_open(struct builder *builder, const uint32_t *cells, uint32_t count, bool open);

/* Whether the board has the goal's tiles on these cells. */
bool builder_matches(const struct builder *builder, const uint32_t *cells, uint32_t count);

/* The number of a cell's open neighbours, and the first of them other than `a` and `b`. */
uint32_t builder_degree(const struct builder *builder, uint32_t cell);
uint32_t builder_other_neighbour(const struct builder *builder, uint32_t cell, uint32_t a,
                                 uint32_t b);

/* Makes an ear decomposition of the open cells, and sets their bridge parents. `cells` lists them,
 * and one must have three open neighbours.
 *
 * order[0] is in no ear. Unless the cells form a tree, the first ear completes the base cycle, and
 * the second begins at order[0] too. Only with `loops` may a later ear end where it begins. An ear
 * of several cells has no edges to earlier cells but the two at its ends. The result is invalid if
 * the builder has stopped. */
void builder_plan_ears(struct builder *builder, const uint32_t *cells, uint32_t count, bool loops);

/* These move one tile to `target`, disturbing any others on open cells: the nearest tile with that
 * number, or the one with that label. They return false if no open cell has it.
 *
 * The open cells must be 2-connected with a blank, or one room with no stuck tile, or hold no other
 * tile. Every bridge among them must be in `bridge_parent`, unless it leads to a dead end. */
bool builder_move_nearest(struct builder *builder, uint32_t tile, uint32_t target);
bool builder_move_labelled(struct builder *builder, uint32_t label, uint32_t target);

/* Solves a path or, if `closed`, a cycle, in the fewest moves. The cells are listed in order and
 * include a blank. Returns false, with no move made, if the order of the tiles forbids it. */
bool builder_solve_path(struct builder *builder, const uint32_t *cells, uint32_t length,
                        bool closed);

/* Solves a room with two blanks or more. The cells are its region, which is open, and holds all the
 * blanks of both board and goal. */
void builder_solve_room(struct builder *builder, const uint32_t *cells, uint32_t count,
                        uint32_t blanks);

/* Solves a block with one blank, other than a bridge or a cycle. The cells are open, hold the blank
 * of both board and goal, and are solvable. */
void builder_solve_block(struct builder *builder, const uint32_t *cells, uint32_t count);

#endif
