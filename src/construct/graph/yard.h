/* What the steps of the construction share. They work on one zone at a time, and close its cells as
 * the right tiles arrive. Moves may be made on the goal too: they are undone at the very end. */
#ifndef FIFTEEN_CONSTRUCT_GRAPH_YARD_H
#define FIFTEEN_CONSTRUCT_GRAPH_YARD_H

#include "base/budget.h"
#include "construct/graph/mover.h"
#include "model/graph_problem.h"

/* A path of cells between two earlier ones, which may be the same, or one cell on a bridge. */
struct ear {
    uint32_t first; /* Its cells are at order[first], beginning beside `from`. */
    uint32_t size;
    uint32_t from;
    uint32_t to; /* NOWHERE for a cell on a bridge. */
    bool odd;    /* Whether it closes an odd cycle, given that no earlier ear has. */
};

struct yard {
    fifteen_context *context;
    const struct graph *graph;
    const struct structure *structure;
    struct mover board;
    struct mover goal;
    struct probe route;
    bool *everywhere; /* All true. */
    bool *open;       /* The zone's unfinished cells. */
    uint32_t *stem;   /* By cell: the neighbour that it hangs from by a bridge, or NOWHERE. */
    uint32_t *lane;   /* Room for a list of cells, for a function that calls no other user of it. */
    bool failed;      /* Memory ran out. */

    const struct budget *budget; /* Or NULL. */
    uint64_t work_at_poll;
    fifteen_status polled;

    /* The zone, as ears_plan() grows it. */
    uint32_t *order;
    uint32_t *rank; /* By cell: its index in `order`. */
    bool *side;     /* By cell: it differs across every edge before the first odd ear. */
    bool *unplanned;
    struct ear *ears;
    uint32_t size;
    uint32_t ear_count;
};

/* Returns false if memory ran out. Either way the yard must be freed. */
bool yard_create(const struct graph_problem *problem, const struct structure *structure,
                 const struct budget *budget, struct yard *yard);
void yard_free(struct yard *yard);

/* FIFTEEN_OK while there is any point in going on. */
fifteen_status yard_status(struct yard *yard);

void yard_set_open(struct yard *yard, const uint32_t *cells, uint32_t count, bool open);

/* Whether the board has the goal's tiles on these cells. */
bool yard_matches(const struct yard *yard, const uint32_t *cells, uint32_t count);

/* The number of a cell's open neighbours, and the first of them other than `a` and `b`. */
uint32_t yard_degree(const struct yard *yard, uint32_t cell);
uint32_t yard_other_neighbour(const struct yard *yard, uint32_t cell, uint32_t a, uint32_t b);

#endif
