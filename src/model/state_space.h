/* A puzzle on any graph, in two forms: the problem as it is given, and the state space that the
 * searches work in. */
#ifndef FIFTEEN_MODEL_STATE_SPACE_H
#define FIFTEEN_MODEL_STATE_SPACE_H

#include "model/graph.h"

#include <fifteen/board.h>

/* A board and its goal on a graph. 0 is a blank, tiles may be identical, and the two arrays hold
 * the same tiles. It owns nothing. */
struct graph_problem {
    fifteen_context *context;
    const struct graph *graph;
    const uint32_t *tiles;
    const uint32_t *goal;
};

/* The goal must match the board, and both must outlast the problem. For the calling thread only. */
fifteen_status graph_problem_of(const fifteen_board *board, const fifteen_board *goal,
                                struct graph_problem *problem);

/* The state space numbers the blanks and tiles as pieces, and holds the distances between all pairs
 * of cells. */

enum { MAX_SEARCH_CELLS = 1024, OTHER_COMPONENT = UINT16_MAX };

/* A range of interchangeable pieces: the blanks, or the identical tiles of one component. */
struct piece_kind {
    uint16_t first;
    uint16_t count;
};

/* There is a piece for each cell, the blanks first. Their homes and kinds depend on the graph and
 * the goal alone. Any piece may end on any home of its kind. */
struct state_space {
    struct graph_problem problem;
    uint32_t cells;
    uint32_t blanks;
    uint16_t *starts; /* By piece, as are the next two. */
    uint16_t *homes;
    struct piece_kind *kinds;
    uint16_t *distances;
    bool has_identical_tiles;
    uint32_t most_moves; /* An upper bound on the legal moves of any board. */
    /* If the lengths of all solutions have the same parity, `stride` is 2 and `parity` is that
     * parity. Otherwise they are 1 and 0. */
    unsigned stride;
    unsigned parity;
};

/* The problem must be solvable, and have at most MAX_SEARCH_CELLS cells. Returns false if memory
 * ran out; call state_space_free() even then. */
bool state_space_create(struct state_space *space, const struct graph_problem *problem);
void state_space_free(struct state_space *space);

/* The distance from this cell to each cell, or OTHER_COMPONENT where there is no path. */
static inline const uint16_t *state_space_distances(const struct state_space *space, uint32_t cell)
{
    return space->distances + (size_t)cell * space->cells;
}

/* The least length, from this one up, that a solution can have. */
static inline uint64_t state_space_round_up(const struct state_space *space, uint64_t length)
{
    return length + (length + space->parity) % space->stride;
}

#endif
