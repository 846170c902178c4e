/* Brute force that shares nothing with the library: every board that a goal can reach. */
#ifndef FIFTEEN_TESTS_RAMBLER_H
#define FIFTEEN_TESTS_RAMBLER_H

#include "support/support.h"

enum { EXPLORED_CELLS = 16, EXPLORED_DEPTHS = 512 };

/* A board is four bits for each cell, so tiles must be below 16. */
struct rambler {
    fifteen_metric metric; /* Multi-tile moves need a grid or box. */
    uint64_t *boards;      /* In the order found. */
    size_t count;
    size_t capacity;
    uint64_t *slots;
    /* Of the latest exploration: */
    uint64_t depths[EXPLORED_DEPTHS];
    size_t farthest;
};

struct rambler rambler_create(size_t most_boards);
void rambler_free(struct rambler *rambler);

uint64_t rambler_pack(const uint32_t *tiles, size_t cells);
bool rambler_has(const struct rambler *rambler, uint64_t board);

/* Adds the boards that can be reached from a new one, and returns how many they are. */
size_t rambler_explore(struct rambler *rambler, const fifteen_puzzle *puzzle, uint64_t board);

/* A goal on a puzzle with a name. */
fifteen_board *goal_on(fifteen_context *context, const char *puzzle, size_t blanks);

#endif
