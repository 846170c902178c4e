/* The search for a layout's shortest solutions. Nothing cheap tells which of two searches will be
 * quicker, so they take turns, each twice as long as its last: the one from both ends, while it has
 * a hope, and IDA*, with larger tables as its work comes to match the cost of building them. */
#ifndef FIFTEEN_OPTIMAL_SHORTEST_H
#define FIFTEEN_OPTIMAL_SHORTEST_H

#include "ida/search.h"
#include "model/solution.h"
#include "model/state_space.h"

struct shortest_request {
    const struct state_space *space;
    const fifteen_board *board;
    fifteen_solution *solution; /* Gets the moves, the bound and the nodes. */
    bool all;
    bool is_pinned;        /* Use IDA* alone, with */
    uint32_t pattern_size; /* patterns of this size, or with none if it is 0. */
    bool is_repeatable;    /* Do the same whatever tables the context has. */
    size_t boards_to_come;
};

/* Needs no `run.kernel` or `run.known_length`. Returns a bare status: FIFTEEN_TIME_LIMIT for a
 * spent budget too, and FIFTEEN_MEMORY_LIMIT if neither search can go on. `has_hope` says whether
 * the search from both ends would be likely to finish, given time. For the calling thread only. */
fifteen_status shortest_find(const struct shortest_request *request, struct search_run run,
                             bool *has_hope);

/* Reads a table set's name, "none" or such as "graph-5". Sets the error if it fails. */
fifteen_status shortest_pattern_size(const struct state_space *space, const char *name,
                                     uint32_t *size);

#endif
