/* The boards that a sequence of moves passes through, for finding one that was seen before. */
#ifndef FIFTEEN_SHORTEN_VISITED_H
#define FIFTEEN_SHORTEN_VISITED_H

#include "model/grid_problem.h"

/* Stands for a board. At 128 bits, two that differ will never be met with the same one. */
struct fingerprint {
    uint64_t halves[2];
};

/* Makes a move, and brings the position's fingerprint up to date. Fingerprints are relative: any
 * value will do for the first board. */
void fingerprint_step(struct fingerprint *fingerprint, struct grid_problem *problem,
                      enum direction direction);

struct visited_set {
    fifteen_context *context;
    struct fingerprint *boards;
    size_t length; /* Lowering it forgets the later boards. */
    uint32_t *slots;
    size_t slot_count;
};

/* With room for `capacity` calls of visited_add(). False if memory ran out; free it either way. */
bool visited_create(struct visited_set *visited, fifteen_context *context, size_t capacity);
void visited_free(struct visited_set *visited);
/* Forgets every board, and makes all the room free again. */
void visited_reset(struct visited_set *visited);

void visited_add(struct visited_set *visited, struct fingerprint board);
/* The index of the board, or the trail's length if it is not there. */
size_t visited_find(const struct visited_set *visited, struct fingerprint board);

#endif
