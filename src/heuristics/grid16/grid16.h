/* The tuned kernel for narrow grids: IDA* over pattern databases, on many nodes at once. */
#ifndef FIFTEEN_HEURISTICS_GRID16_GRID16_H
#define FIFTEEN_HEURISTICS_GRID16_GRID16_H

#include "heuristics/zpdb/zpdb.h"
#include "ida/kernel.h"

/* A group is known by its slot: view * MAX_GROUPS + group. */
enum { MAX_GROUPS = 3, SLOTS = 8 };

/* A node as the scalar code keeps it. */
struct grid16_node {
    uint32_t nibbles[SLOTS]; /* Nibbles past a group's last tile repeat its first. */
    unsigned distances[SLOTS];
    uint32_t state; /* The automaton's. */
};

struct grid16_kernel {
    struct kernel kernel;
    const struct zpdb_set *set;
    const struct automaton *automaton;
    struct grid16_node root;
    unsigned groups;
    uint8_t view_cells[VIEWS][GRID16_CELLS];
    const struct zpdb *slots[SLOTS]; /* NULL where there is no group. */

    /* The same facts as arrays, which the loop loads into vectors. */
    uint32_t first_bit[SLOTS];
    uint32_t row_bits[SLOTS];
    uint32_t tile_nibbles[SLOTS];
    uint32_t blank_step[SLOTS]; /* By direction. */
};

/* How the batched loop holds nodes: as columns of words, so that a vector takes one from each. */

enum node_column {
    /* On the stack, the automaton's state, less the moves already made. In flight, a query. */
    AUTOMATON,
    /* How the node stands against the bound. */
    DISTANCES,
    /* A 1, then the first choices made beneath the explored path, until the word is full: 0 for
     * taking the next move of several, and 1 for passing it over. That is about 27 moves. */
    PATH,
    /* Then an arrangement for each group, in each view by turns. */
    TILE_CELLS,
    MAX_COLUMNS = TILE_CELLS + VIEWS * MAX_GROUPS,
};

/* A query: the slots of the two lookups that the node needs, the next one lowest, then the blank's
 * cell, then the index of its successor in the automaton. */
enum { QUERY_SECOND_SHIFT = 4, QUERY_BLANK_SHIFT = 8, QUERY_EDGE_SHIFT = 12 };

/* A tally: each slot's distance modulo 4, then each view's slack, then the moves left. The slack is
 * how many more moves may lead away from home: half of what the moves left exceed the estimate by.
 */
enum { DISTANCES_SLACK_SHIFT = 12, SLACK_BITS = 6, MAX_SLACK = 63, DISTANCES_LEFT_SHIFT = 24 };

enum { PATH_CHOICES = 31, PATH_SURE_MOVES = 15 /* That a full trail always holds. */ };

enum {
    /* Enough lookups in flight to hide the wait for memory. */
    BATCH = 64,
    /* Vectors are stored whole, so they may run this far past the last node. */
    OVERRUN = 16,
    PENDING_STRIDE = BATCH + OVERRUN,
    /* Past this height nodes are taken one at a time, which adds at most one for each move left. */
    BATCHING_HEIGHT = 256 * BATCH,
    STACK_HEIGHT = BATCHING_HEIGHT + 4 * BATCH + 256 + OVERRUN,
};

/* Nodes that wait for a lookup. */
struct pending_nodes {
    _Alignas(64) uint32_t columns[MAX_COLUMNS][PENDING_STRIDE];
    uint32_t entries[PENDING_STRIDE]; /* The bit that each needs. */
    size_t count;
};

struct grid16_scratch {
    struct pending_nodes first_lookups[2];
    struct pending_nodes second_lookups;
    uint32_t fetched[BATCH];
    uint32_t states[BATCH];
    _Alignas(64) uint32_t stack[MAX_COLUMNS][STACK_HEIGHT];
};

/* Each explores beneath the one node on the workbench's stack. */
void grid16_loop_portable(const struct grid16_kernel *grid16, struct dfs *dfs);
void grid16_loop_avx2(const struct grid16_kernel *grid16, struct dfs *dfs);
void grid16_loop_avx512(const struct grid16_kernel *grid16, struct dfs *dfs);

/* Passes on the trail of a node that has arrived, and returns whether to go on. */
bool grid16_report(const struct grid16_kernel *grid16, struct dfs *dfs, uint32_t path_bits);

#endif
