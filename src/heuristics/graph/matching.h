/* The distance sum where tiles may be alike: the cheapest way to give each a home of its own kind.
 * This is the Hungarian method, which needs just one augmenting path to follow a move. */
#ifndef FIFTEEN_HEURISTICS_GRAPH_MATCHING_H
#define FIFTEEN_HEURISTICS_GRAPH_MATCHING_H

#include "model/state_space.h"

/* A matching is an array of these, by piece. Each is about the piece and about the home of the same
 * number. */
struct assignment_entry {
    int64_t piece_potential;
    int64_t home_potential;
    uint16_t place;  /* The piece's cell, */
    uint16_t home;   /* and the home that it has been given. */
    uint16_t holder; /* The piece that has been given this home. */
    /* Of the home, in the search for an augmenting path. */
    uint16_t reached_from;
    bool is_reached;
    int64_t slack;
};

/* Matches the tiles of one kind from their starts, and returns the sum of their distances. */
uint64_t matching_start(struct assignment_entry *matching, const struct state_space *space,
                        struct piece_kind kind);

/* Moves a tile, and returns the change in that sum. */
int matching_move(struct assignment_entry *matching, const struct state_space *space,
                  uint32_t piece, uint32_t cell);

/* Matches every tile, and returns the sum: no solution is shorter. */
uint64_t matching_start_all(struct assignment_entry *matching, const struct state_space *space);

#endif
