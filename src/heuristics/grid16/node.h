/* How the batched loop holds nodes: as columns of words, so that a vector takes one from each. */
#ifndef FIFTEEN_HEURISTICS_GRID16_NODE_H
#define FIFTEEN_HEURISTICS_GRID16_NODE_H

#include "heuristics/grid16/batched.h"

enum column {
    /* On the stack, the automaton's state, less the moves already made. In flight, a query. */
    ROUTE,
    /* How the node stands against the bound. */
    TALLY,
    /* A 1, then the first choices made beneath the explored path, until the word is full: 0 for
     * taking the next move of several, and 1 for passing it over. That is about 27 moves. */
    TRAIL,
    /* Then an arrangement for each group, in each view by turns. */
    ARRANGEMENTS,
    MAX_COLUMNS = ARRANGEMENTS + VIEWS * MAX_GROUPS,
};

/* A query: the slots of the two lookups that the node needs, the next one lowest, then the blank's
 * cell, then the index of its successor in the automaton. */
enum { QUERY_SECOND_SHIFT = 4, QUERY_BLANK_SHIFT = 8, QUERY_EDGE_SHIFT = 12 };

/* A tally: each slot's distance modulo 4, then each view's slack, then the moves left. The slack is
 * how many more moves may lead away from home: half of what the moves left exceed the estimate by.
 */
enum { TALLY_SLACK_SHIFT = 12, SLACK_BITS = 6, MAX_SLACK = 63, TALLY_LEFT_SHIFT = 24 };

enum { TRAIL_CHOICES = 31, TRAIL_SURE_MOVES = 15 /* That a full trail always holds. */ };

enum {
    /* Enough lookups in flight to hide the wait for memory. */
    BATCH = 64,
    /* Vectors are stored whole, so they may run this far past the last node. */
    OVERRUN = 16,
    FLIGHT_STRIDE = BATCH + OVERRUN,
    /* Past this height nodes are taken one at a time, which adds at most one for each move left. */
    ROOMY_HEIGHT = 256 * BATCH,
    STACK_HEIGHT = ROOMY_HEIGHT + 4 * BATCH + 256 + OVERRUN,
};

/* Nodes that wait for a lookup. */
struct flight {
    _Alignas(64) uint32_t columns[MAX_COLUMNS][FLIGHT_STRIDE];
    uint32_t entries[FLIGHT_STRIDE]; /* The bit that each needs. */
    size_t count;
};

struct workbench {
    struct flight first_lookups[2];
    struct flight second_lookups;
    uint32_t fetched[BATCH];
    uint32_t states[BATCH];
    _Alignas(64) uint32_t stack[MAX_COLUMNS][STACK_HEIGHT];
};

/* Each explores beneath the one node on the workbench's stack. */
void batched_loop_portable(const struct batched_kernel *batched, struct exploration *exploration);
void batched_loop_avx2(const struct batched_kernel *batched, struct exploration *exploration);
void batched_loop_avx512(const struct batched_kernel *batched, struct exploration *exploration);

/* Passes on the trail of a node that has arrived, and returns whether to go on. */
bool batched_report(const struct batched_kernel *batched, struct exploration *exploration,
                    uint32_t trail);

#endif
