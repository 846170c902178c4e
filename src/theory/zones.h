/* The invariant of any puzzle. Its tiles fall into zones that they never leave, and each zone
 * allows certain reorderings of its own tiles, whatever the others do. Everything here takes linear
 * time and is safe on any thread. */
#ifndef FIFTEEN_THEORY_ZONES_H
#define FIFTEEN_THEORY_ZONES_H

#include "model/graph_problem.h"
#include "theory/rooms.h"

/* The reorderings that a zone allows. */
enum freedom { FREEDOM_NONE, FREEDOM_ROTATE, FREEDOM_THETA0, FREEDOM_EVEN, FREEDOM_ANY };

enum zone_kind { ZONE_COMPONENT, ZONE_BLOCK, ZONE_ROOM, ZONE_CORRIDOR };

struct zone {
    enum zone_kind kind;
    uint32_t part; /* The number of that component, block, room or corridor. */
    enum freedom freedom;
    uint32_t first; /* Its slots in a roster: where they begin, */
    uint32_t size;  /* and how many there are, which is never 0. */
};

/* One arrangement's tiles, zone by zone, in order along each line, corridor or cycle. A block's
 * slots are the cells of its body once the blank has walked up the tree to the root. */
struct roster {
    uint32_t *tiles;   /* By slot. */
    uint32_t *cells;   /* By slot: where the tile stands, before any walk. */
    uint32_t *zone_of; /* By cell; NOWHERE for a blank. */
};

/* Parts of it point to others, so it must not be copied. */
struct zones {
    struct graph_problem problem;
    struct structure structure; /* Made for the goal. */
    struct rooms rooms;
    /* Whether some component has more blanks than in the goal. Then there are no zones. */
    bool unbalanced;
    struct zone *list;
    uint32_t count;
    struct roster start;
    struct roster goal;
    uint32_t *scratch; /* A zero for each tile number, for any function that leaves it so. */
};

/* Returns false if memory ran out. Either way the zones may be freed. */
bool zones_create(const struct graph_problem *problem, struct zones *zones);
void zones_free(struct zones *zones);

#endif
