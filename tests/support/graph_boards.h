/* Layouts as boards, for the tests that solve them through the public calls. */
#ifndef FIFTEEN_TESTS_GRAPH_BOARDS_H
#define FIFTEEN_TESTS_GRAPH_BOARDS_H

#include "support/families.h"

enum { MAX_PAIR_CELLS = 128 };

struct pair {
    fifteen_board *board;
    fifteen_board *goal;
};

fifteen_puzzle *puzzle_on(fifteen_context *context, const struct graph *graph);

struct pair pair_on(fifteen_context *context, const struct graph *graph, const uint32_t *tiles,
                    const uint32_t *goal);
/* A random goal on a random graph of the family, and a board that can reach it. */
struct pair pair_dealt(fifteen_context *context, enum family family, uint32_t cells,
                       uint32_t blanks, uint32_t colours, struct random *random);
/* A named puzzle's goal with the blanks last, and that after random slides. */
struct pair pair_walked(fifteen_context *context, const char *puzzle, uint32_t blanks,
                        uint32_t alike, unsigned slides, struct random *random);
void pair_free(struct pair pair);

/* Solves, and replays whatever sequences come. The options and the limits need no size. */
fifteen_status pair_solve(struct pair pair, fifteen_solve_options options, fifteen_limits limits,
                          fifteen_solution **solution);

#endif
