/* A layout as the searches want it: its tiles numbered as pieces, and every distance to hand. */
#ifndef FIFTEEN_MODEL_STATE_SPACE_H
#define FIFTEEN_MODEL_STATE_SPACE_H

#include "model/graph_problem.h"

enum { MAX_ATLAS_CELLS = 1024, OTHER_COMPONENT = UINT16_MAX };

/* A run of pieces that can stand in for each other: the blanks, or alike tiles of one component. */
struct kind {
    uint16_t first;
    uint16_t count;
};

/* There is a piece for each cell, the blanks first. Their homes and kinds depend on the graph and
 * the goal alone. Any piece may end on any home of its kind. */
struct atlas {
    struct layout layout;
    uint32_t cells;
    uint32_t blanks;
    uint16_t *starts; /* By piece, as are the next two. */
    uint16_t *homes;
    struct kind *kinds;
    uint16_t *distances;
    bool has_alike_tiles;
    uint32_t most_moves; /* No board has more to choose from. */
    unsigned stride;     /* 2 if the length of every solution has */
    unsigned parity;     /* this parity, and otherwise 1 and 0. */
};

/* The layout must be solvable, and no larger than the limit. False if memory ran out; call
 * atlas_free() even then. */
bool atlas_create(struct atlas *atlas, const struct layout *layout);
void atlas_free(struct atlas *atlas);

/* From this cell to each cell, or OTHER_COMPONENT. */
static inline const uint16_t *atlas_distances(const struct atlas *atlas, uint32_t cell)
{
    return atlas->distances + (size_t)cell * atlas->cells;
}

/* The least length, from this one up, that a solution can have. */
static inline uint64_t atlas_round_up(const struct atlas *atlas, uint64_t length)
{
    return length + (length + atlas->parity) % atlas->stride;
}

#endif
