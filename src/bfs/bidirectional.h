/* Bidirectional breadth-first search: from the start and from the goal, until the two meet. It
 * expands each board once, so it suits the puzzles on which IDA* sees the same few boards again and
 * again: small or thin graphs, cycles, and boards with many identical tiles. Everything here is
 * safe on any thread, and sets no error message. */
#ifndef FIFTEEN_BFS_BIDIRECTIONAL_H
#define FIFTEEN_BFS_BIDIRECTIONAL_H

#include "bfs/layers.h"
#include "model/moves.h"
#include "model/state_space.h"

enum search_side { FROM_START, FROM_GOAL, SEARCH_SIDES };

struct bidirectional {
    const struct state_space *space;
    struct bfs bfs;                           /* The two sides share one set of boards. */
    struct bfs_layer frontiers[SEARCH_SIDES]; /* The deepest layer that each side has completed. */
    uint64_t nodes;
    uint64_t bound; /* No solution is shorter than this. */
    bool has_met;   /* A solution has exactly that length. */
};

/* Takes no memory yet, and will never hold more than `bytes`, even while it grows. */
void bidirectional_start(struct bidirectional *search, const struct state_space *space,
                         uint64_t bytes);
void bidirectional_free(struct bidirectional *search);

/* Whether the bound may yet rise to `length` within the memory, to judge by the growth so far. */
bool bidirectional_may_reach(const struct bidirectional *search, uint64_t length);

/* Goes on until the sides meet, or about this many more nodes have been generated. Gives
 * FIFTEEN_MEMORY_LIMIT when its memory is full. */
fifteen_status bidirectional_advance(struct bidirectional *search, uint64_t nodes,
                                     struct budget *budget);

/* Receives a solution, and takes ownership of its slides. */
typedef fifteen_status (*slides_function)(void *user, fifteen_moves *moves);

/* Once the sides have met, gives one shortest solution or all of them. */
fifteen_status bidirectional_solutions(struct bidirectional *search, bool all,
                                       const struct budget *budget, slides_function on_solution,
                                       void *user);

#endif
