/* A layout as the searches want it: its tiles numbered as pieces, and every distance to hand. */
#ifndef FIFTEEN_SEARCH_GENERAL_SURVEY_H
#define FIFTEEN_SEARCH_GENERAL_SURVEY_H

#include "puzzle/layout.h"

enum { MAX_SURVEY_CELLS = 1024, OTHER_COMPONENT = UINT16_MAX };

/* A run of pieces that can stand in for each other: the blanks, or alike tiles of one component. */
struct kind {
    uint16_t first;
    uint16_t count;
};

/* There is a piece for each cell, the blanks first. Their homes and kinds depend on the graph and
 * the goal alone. Any piece may end on any home of its kind. */
struct survey {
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
 * survey_free() even then. */
bool survey_create(struct survey *survey, const struct layout *layout);
void survey_free(struct survey *survey);

/* From this cell to each cell, or OTHER_COMPONENT. */
static inline const uint16_t *survey_distances(const struct survey *survey, uint32_t cell)
{
    return survey->distances + (size_t)cell * survey->cells;
}

/* From this cell to the nearest that is blank in the goal. */
uint32_t survey_remoteness(const struct survey *survey, uint32_t cell);

/* The least length, from this one up, that a solution can have. */
static inline uint64_t survey_round_up(const struct survey *survey, uint64_t length)
{
    return length + (length + survey->parity) % survey->stride;
}

#endif
