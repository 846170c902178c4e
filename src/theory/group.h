/* The group of a puzzle: the permutations of its tiles that moves can make while the blanks end
 * where they began. It is the direct product of the groups of its parts. The tiles count as
 * distinct. */
#ifndef FIFTEEN_THEORY_GROUP_H
#define FIFTEEN_THEORY_GROUP_H

#include "algebra/generated_group.h"
#include "algebra/integers.h"
#include "model/moves.h"
#include "theory/decomposition.h"

#include <fifteen/group.h>

/* The group's order, the number of boards that can reach the goal, and the number of such classes
 * that all boards fall into. */
struct factored puzzle_group_order(const struct decomposition *parts);
struct factored puzzle_group_states(const struct decomposition *parts);
struct factored puzzle_group_classes(const struct decomposition *parts);

/* Append the group's name, and the cases of the rule that apply, in whole sentences. */
void text_append_group_name(struct text *text, const struct decomposition *parts);
void text_append_group_reason(struct text *text, const struct decomposition *parts);

/* A generator that moves the tile on each of some `cells` to the next of them. */
struct cell_rotation {
    uint32_t first;
    uint32_t length;
};

/* The group's generators. A blank that is alone in its component gives one for each chord, or edge
 * outside a tree of its shortest paths: the round trip out to that edge and back. Every round trip
 * is a product of those. With more blanks, a cycle gives a rotation by one place, and a room gives
 * a swap of each tile with the next.
 *
 * The chords are numbered first, nearest the blank first, and then the rotations. */
struct puzzle_generators {
    const fifteen_context *context;
    uint32_t *parents; /* By cell: its neighbour towards the blank. The blank is its own parent. */
    struct edge *chords;
    size_t chord_count;
    uint32_t *cells;
    struct cell_rotation *rotations;
    size_t rotation_count;
};

/* Takes linear time. Returns false if memory ran out; either way they may be freed. */
bool generators_create(const struct decomposition *parts, struct puzzle_generators *generators);
void generators_free(struct puzzle_generators *generators);

/* Appends the moves of the generator at `index`, which must be a chord's. */
void generators_walk(const struct puzzle_generators *generators, size_t index,
                     fifteen_moves *moves);

/* Rearranges the goal's tiles as that generator does. Returns false if memory ran out. */
bool generators_apply(const struct puzzle_generators *generators, size_t index,
                      fifteen_board *board);

/* The public group object. It is made either from permutations that generate it, or from a puzzle's
 * goal. */

struct fifteen_group {
    fifteen_context *context;
    char *name;
    char *order;
    char *reason;
    char *states;
    char *classes;
    double order_log;
    fifteen_board *goal;                 /* NULL if it was made from permutations. */
    struct generated_group generated;    /* Only without a goal. */
    struct puzzle_generators generators; /* Only with a goal. */
};

/* The goal as a generator leaves it, for the caller to free even after a failure. */
fifteen_status group_generator_board(const fifteen_group *group, size_t index,
                                     fifteen_board **board);

#endif
