/* Archer's argument, without the words. Cells are known by their places along a path, and tiles by
 * their slots: their order along it. An edge between places i < j cycles the slots i to j - 1. */
#ifndef FIFTEEN_EXPLAIN_WORKING_SNAKE_H
#define FIFTEEN_EXPLAIN_WORKING_SNAKE_H

#include "model/graph.h"

struct snake {
    const fifteen_context *context;
    const struct graph *graph;
    const uint32_t *path;
    uint32_t *places;     /* By cell. */
    uint32_t *difference; /* From each tile's slot in the goal to its slot on the board. */
};

/* The group that a stretch's cycles generate. */
enum stretch_kind {
    STRETCH_FIXED,
    STRETCH_ROTATED,
    STRETCH_THETA0,
    STRETCH_ALTERNATING,
    STRETCH_SYMMETRIC,
};

/* Slots that overlapping cycles tie together, or a run of slots that no cycle moves. */
struct stretch {
    enum stretch_kind kind;
    uint32_t first;
    uint32_t end;
    bool closed; /* The difference keeps these slots among themselves, */
    bool passes; /* and does to them what some member of the group does. */
};

/* The stretch that begins at a slot, which is 0 or the end of another. Returns false if memory ran
 * out. */
bool snake_judge(const struct snake *snake, uint32_t first, struct stretch *stretch);

#endif
