/* One level of a beam search on any layout, and the step from it to the next. */
#ifndef FIFTEEN_BEAM_GRAPH_LEVEL_H
#define FIFTEEN_BEAM_GRAPH_LEVEL_H

#include "beam/graph/prices.h"

/* What a board costs: each tile's price, times its weight, and terms that steer the blanks. */
struct tariff {
    const struct state_space *space;
    struct prices prices;
    uint32_t weights[MAX_SEARCH_CELLS]; /* By piece. */
    int64_t field[MAX_SEARCH_CELLS];    /* By cell: what a blank there adds. */
    uint32_t focus;                     /* A tile that blanks should keep near until it is home, */
    int64_t pull;                       /* at this cost for each step away; or 0. */
};

struct node {
    int64_t cost;
    uint64_t hash; /* Zero at the goal. */
    /* Each cell's piece, and then each piece's cell. Alike tiles trade numbers when that pays. */
    uint16_t numbers[];
};

/* How a node came from one in the level before. */
struct link {
    uint32_t parent;
    uint16_t from;
    uint16_t to;
};

struct level {
    const struct tariff *tariff;
    uint32_t width;
    size_t node_bytes;
    uint32_t count; /* The cheapest come first, roughly. */
    uint64_t nodes_generated;
    void *nodes;
    void *next_nodes;
    struct child *children;
    uint32_t *order;
    uint32_t *seen; /* Parts of the hashes of recent nodes. */
    size_t seen_count;
    uint64_t salt; /* Changing it forgets them. */
};

/* The memory that a level needs for each node of its width. */
size_t level_bytes_each(const struct state_space *space);

/* False if memory ran out. Call level_free() even then. */
bool level_create(struct level *level, const struct tariff *tariff, uint32_t width);
void level_free(struct level *level);

/* Starts again from one board, given as each piece's cell, and at the tariff as it is now. */
void level_restart(struct level *level, const uint16_t *places);

/* The part of a node's cost that is for the field and the pull. */
int64_t level_steering(const struct level *level, const struct node *node);

/* Adds that to each node's cost, or with a sign of -1 takes it off, so that it can change. */
void level_charge_steering(struct level *level, int sign);

/* Replaces the nodes by their cheapest new children, or by the goal alone, and stores their links.
 * `came_by` has the nodes' own links, or is NULL after a restart. */
void level_advance(struct level *level, const struct link *came_by, struct link *links);

static inline struct node *level_node(const struct level *level, uint32_t index)
{
    return (struct node *)((char *)level->nodes + index * level->node_bytes);
}

static inline int64_t tariff_cost(const struct tariff *tariff, uint32_t piece, uint32_t cell)
{
    return (int64_t)tariff->weights[piece] *
           tariff->prices.table[piece * tariff->space->cells + cell];
}

static inline const uint16_t *node_places(const struct node *node, const struct state_space *space)
{
    return node->numbers + space->cells;
}

#endif
