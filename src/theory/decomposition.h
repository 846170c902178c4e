/* Where tiles can pass each other when a component has k >= 2 blanks. A hub is a cell that lies on
 * a cycle or has three neighbours or more. Only components under COMPONENT_ROOMS are looked at.
 * Everything here takes linear time and is safe on any thread. */
#ifndef FIFTEEN_THEORY_DECOMPOSITION_H
#define FIFTEEN_THEORY_DECOMPOSITION_H

#include "model/graph_problem.h"
#include "theory/block_tree.h"

/* A path of bridges with a hub or a dead end at each end, and no hub between. */
struct corridor {
    uint32_t top;
    uint32_t bottom; /* Following parents from here leads along the corridor to the top. */
    uint32_t length; /* In edges. */
};

/* Hubs that are joined by cycles, and by corridors of at most k - 2 edges. Its region is the cells
 * within k - 1 edges of them, and it is home to k fewer tiles than that. Regions may overlap. */
struct room {
    uint32_t top; /* Its hub nearest the root. */
    uint32_t region_size;
};

struct rooms {
    const struct block_tree *tree;
    uint32_t *room_of;     /* By cell; NOWHERE unless it is a hub. */
    uint32_t *corridor_of; /* By cell, that of the edge to its parent; NOWHERE unless a bridge. */
    struct room *list;
    struct corridor *corridors;
    uint32_t count;
    uint32_t corridor_count;
};

/* The invariant of any puzzle. Its tiles fall into zones that they never leave, and each zone
 * allows certain reorderings of its own tiles, whatever the others do. Everything here takes linear
 * time and is safe on any thread. */

/* The reorderings that a zone allows. */
enum group_kind { GROUP_TRIVIAL, GROUP_CYCLIC, GROUP_THETA0, GROUP_ALTERNATING, GROUP_SYMMETRIC };

enum part_kind { PART_COMPONENT, PART_BLOCK, PART_ROOM, PART_CORRIDOR };

struct puzzle_part {
    enum part_kind kind;
    uint32_t index; /* The number of that component, block, room or corridor. */
    enum group_kind group;
    uint32_t first; /* Its slots in a roster: where they begin, */
    uint32_t size;  /* and how many there are, which is never 0. */
};

/* One arrangement's tiles, zone by zone, in order along each line, corridor or cycle. A block's
 * slots are the cells of its body once the blank has walked up the tree to the root. */
struct tile_lists {
    uint32_t *tiles;   /* By slot. */
    uint32_t *cells;   /* By slot: where the tile stands, before any walk. */
    uint32_t *part_of; /* By cell; NOWHERE for a blank. */
};

/* Parts of it point to others, so it must not be copied. */
struct decomposition {
    struct graph_problem problem;
    struct block_tree tree; /* Made for the goal. */
    struct rooms rooms;
    /* Whether some component has more blanks than in the goal. Then there are no zones. */
    bool unbalanced;
    struct puzzle_part *list;
    uint32_t count;
    struct tile_lists start;
    struct tile_lists goal;
    uint32_t *scratch; /* A zero for each tile number, for any function that leaves it so. */
};

/* Returns false if memory ran out. Either way the zones may be freed. */
bool decomposition_create(const struct graph_problem *problem, struct decomposition *parts);
void decomposition_free(struct decomposition *parts);

#endif
