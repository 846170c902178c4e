/* Where tiles can pass each other when a component has k >= 2 blanks. A hub is a cell that lies on
 * a cycle or has three neighbours or more. Only components under REGIME_ROOMS are looked at.
 * Everything here takes linear time and is safe on any thread. */
#ifndef FIFTEEN_THEORY_ROOMS_H
#define FIFTEEN_THEORY_ROOMS_H

#include "theory/structure.h"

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
    const struct structure *structure;
    uint32_t *room_of;     /* By cell; NOWHERE unless it is a hub. */
    uint32_t *corridor_of; /* By cell, that of the edge to its parent; NOWHERE unless a bridge. */
    struct room *list;
    struct corridor *corridors;
    uint32_t count;
    uint32_t corridor_count;
};

/* The structure must outlive the rooms. Returns false if memory ran out. Either way the rooms may
 * be freed. */
bool rooms_create(const struct structure *structure, struct rooms *rooms);
void rooms_free(struct rooms *rooms);

/* Stores by cell the home of the tile on it, which no move changes: a room's number or, for a tile
 * that is stuck, `count` plus its corridor's number. Blanks and other regimes get NOWHERE. Each
 * component must have as many blanks as the structure was made for. False if memory ran out. */
bool rooms_find_homes(const struct rooms *rooms, const uint32_t *tiles, uint32_t *homes);

#endif
