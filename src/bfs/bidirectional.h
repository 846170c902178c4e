/* Breadth-first search from the start and from the goal until the two meet. It sees each board
 * once, so it suits the puzzles on which IDA* sees the same few again and again: small or thin
 * graphs, cycles, and boards of few colours. Statuses come bare. */
#ifndef FIFTEEN_BFS_BIDIRECTIONAL_H
#define FIFTEEN_BFS_BIDIRECTIONAL_H

#include "bfs/state_set.h"
#include "model/moves.h"
#include "model/state_space.h"

enum end { FROM_START, FROM_GOAL, ENDS };

/* The deepest level that one end has completed. */
struct frontier {
    uint32_t first; /* Its boards' numbers. */
    uint32_t count;
    uint32_t depth;
    uint32_t previous_count;
};

struct bidirectional {
    const struct state_space *space;
    unsigned cell_bits;
    uint32_t most_boards;
    struct state_set boards;
    struct frontier frontiers[ENDS];
    uint32_t expanded; /* Of the smaller frontier. */
    uint32_t next_first;
    uint64_t nodes;
    uint64_t bound; /* No solution is shorter, */
    bool has_met;   /* and one is this long. */
};

/* Takes no memory yet, and will take no more than `bytes`. */
void bidirectional_start(struct bidirectional *search, const struct state_space *space,
                         uint64_t bytes);
void bidirectional_free(struct bidirectional *search);

/* The memory that it holds now. */
uint64_t bidirectional_bytes(const struct bidirectional *search);

/* Whether it may yet reach this length in its memory, to judge by how it has grown. */
bool bidirectional_may_reach(const struct bidirectional *search, uint64_t length);

/* Goes on until it has met, or has generated about this many more nodes. */
fifteen_status bidirectional_advance(struct bidirectional *search, uint64_t nodes,
                                     struct budget *budget);

/* Takes over the slides. */
typedef fifteen_status (*slides_function)(void *user, fifteen_moves *moves);

/* Once it has met, gives one shortest solution or all of them. */
fifteen_status bidirectional_solutions(struct bidirectional *search, bool all,
                                       const struct budget *budget, slides_function on_solution,
                                       void *user);

#endif
