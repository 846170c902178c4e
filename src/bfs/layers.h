/* Breadth-first search that keeps every board in a hash set, and works one layer at a time. A layer
 * is the boards at one distance from where the search began. The census, scrambles at an exact
 * distance and the bidirectional search all use it. */
#ifndef FIFTEEN_BFS_LAYERS_H
#define FIFTEEN_BFS_LAYERS_H

#include "bfs/state_set.h"
#include "bfs/successors.h"

#include <fifteen/board.h>

/* A layer's boards have consecutive numbers in the set. */
struct bfs_layer {
    uint32_t first;
    uint32_t count;
    uint32_t depth;
    uint32_t previous_count; /* The size of the layer before. */
};

/* The boards that have been seen, and the progress through the layer that is being expanded. */
struct bfs {
    struct packed_puzzle puzzle;
    struct state_set states;
    uint32_t expanded;   /* How many boards of that layer are done. */
    uint32_t next_first; /* Where the next layer begins. */
    uint64_t nodes;      /* Successors generated, new or not. */
    bool has_met;        /* One of them was in the target layer. */
    bool is_exhausted;   /* A whole layer had no new successor. */
};

/* Adds the successors of the layer's next board. After its last board, the layer is replaced by the
 * next one, unless that is empty or the target was met. Safe on any thread; sets no message. */
fifteen_status bfs_expand(struct bfs *bfs, struct bfs_layer *layer, struct bfs_layer target,
                          const struct budget *budget);

/* Refuses a metric that does not exist, and multi-tile moves on a puzzle with no straight lines. */
fifteen_status bfs_check_metric(const fifteen_board *goal, fifteen_metric metric);

/* A search outwards from a goal. Its functions set no message. */
struct goal_bfs {
    struct bfs bfs;
    struct bfs_layer layer; /* The deepest that is complete. */
    uint32_t *tiles;        /* The tile that each code stands for. */
};

/* Starts with the goal as layer 0. If `most_boards` is not 0, it takes room for that many at once;
 * otherwise it grows within the budget's memory. Call goal_bfs_free() even after a failure. */
fifteen_status goal_bfs_start(struct goal_bfs *search, const fifteen_board *goal,
                              const struct graph *graph, fifteen_metric metric,
                              uint32_t most_boards, const struct budget *budget);
void goal_bfs_free(struct goal_bfs *search);

/* Polls the budget, and then works for a moment, but not past the end of the layer. */
fifteen_status goal_bfs_advance(struct goal_bfs *search, const struct budget *budget);

/* Stores the tiles of the layer's board number `index`, from 0. */
void goal_bfs_board(const struct goal_bfs *search, uint32_t index, uint32_t *tiles);

#endif
