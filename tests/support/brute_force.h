/* Two plain breadth-first searches, which share no code with the library. */
#ifndef FIFTEEN_TESTS_SUPPORT_BRUTE_FORCE_H
#define FIFTEEN_TESTS_SUPPORT_BRUTE_FORCE_H

#include "support/support.h"

enum { EXPLORED_CELLS = 16, EXPLORED_DEPTHS = 512 };

/* The boards found so far, in a hash set. A board is four bits a cell, so tiles are below 16. */
struct explored {
    fifteen_metric metric; /* Multi-tile moves need a grid or box. */
    uint64_t *boards;      /* In the order found. */
    size_t count;
    size_t capacity;
    uint64_t *slots;
    /* Of the latest exploration: */
    uint64_t depths[EXPLORED_DEPTHS];
    size_t farthest;
};

struct explored explored_create(size_t most_boards);
void explored_free(struct explored *explored);

uint64_t pack_board(const uint32_t *tiles, size_t cells);
bool explored_has(const struct explored *explored, uint64_t board);

/* Adds the boards that can be reached from a new one, and returns how many they are. */
size_t explore_from(struct explored *explored, const fifteen_puzzle *puzzle, uint64_t board);

/* A goal on a puzzle with a name. */
fifteen_board *goal_on(fifteen_context *context, const char *puzzle, size_t blanks);

enum { MAX_ORBIT_CELLS = 7, OUT_OF_ORBIT = -1 };

/* Every board that can reach a goal, with its distance. A board's code has its tiles, all below 8,
 * as octal digits. */
struct orbit {
    uint32_t cells;
    int16_t *distances; /* By code. */
    uint32_t *codes;    /* Nearest first. */
    uint32_t size;
};

struct orbit orbit_of(const fifteen_board *goal);
void orbit_free(struct orbit *orbit);

uint32_t orbit_code(const fifteen_board *board);

#endif
