/* Puzzles on graphs of many kinds, and random boards on them. */
#ifndef FIFTEEN_TESTS_SUPPORT_FAMILIES_H
#define FIFTEEN_TESTS_SUPPORT_FAMILIES_H

#include "model/state_space.h"
#include "support/support.h"

enum family {
    FAMILY_TREE,
    FAMILY_SPIDER,
    FAMILY_CYCLE,
    FAMILY_THETA,
    FAMILY_CHORDS,
    FAMILY_EARS,
    FAMILY_CACTUS,
    FAMILY_BLOCKS,
    FAMILY_LOLLIPOP,
    FAMILY_SPARSE,
    FAMILY_DENSE,
    FAMILY_HOLES,
    FAMILY_TORUS,
    FAMILY_BOX,
    FAMILY_COUNT
};

/* A random member with at most `cells` cells, which must be at least 8. Some are disconnected. */
struct graph family_graph(fifteen_context *context, enum family family, uint32_t cells,
                          struct random *random);

/* Uniform, in place. */
void deal_again(uint32_t *values, uint32_t count, struct random *random);

/* Deals the blanks and tiles at random. With 0 `colours`, no tiles are identical. */
void deal_tiles(uint32_t *tiles, uint32_t cells, uint32_t blanks, uint32_t colours,
                struct random *random);

/* Stores an arrangement that can reach the goal: each zone is shuffled as far as it may be. */
void deal_reachable(fifteen_context *context, const struct graph *graph, const uint32_t *goal,
                    uint32_t *tiles, struct random *random);

/* Calls `visit` on each puzzle of cases/graphs.jsonl, and returns how many there are. */
size_t for_each_graph_case(fifteen_context *context,
                           void (*visit)(const struct graph_problem *layout, bool reachable));

/* Whether FIFTEEN_THOROUGH asks for the long runs. */
bool thorough_run(void);

/* The same as boards and goals, for the tests that go through the public API. */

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
/* A named puzzle's goal with the blanks last, and that after random moves. */
struct pair pair_walked(fifteen_context *context, const char *puzzle, uint32_t blanks,
                        uint32_t alike, unsigned slides, struct random *random);
void pair_free(struct pair pair);

/* Solves, and replays whatever sequences come. The options and the limits need no size. */
fifteen_status pair_solve(struct pair pair, fifteen_solve_options options, fifteen_limits limits,
                          fifteen_solution **solution);

#endif
