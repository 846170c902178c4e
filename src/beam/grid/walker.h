/* Nodes keep no boards, only their latest moves. A walker has the one board that a thread needs,
 * and goes from node to node through their common ancestors. In the order of the search tree that
 * takes a few steps each, however large the board. */
#ifndef FIFTEEN_BEAM_GRID_WALKER_H
#define FIFTEEN_BEAM_GRID_WALKER_H

#include "beam/grid/terrain.h"

enum { WORD_MOVES = 32, PATH_WORDS = 8, PATH_MOVES = PATH_WORDS * WORD_MOVES };

/* Moves at two bits each, the first lowest, and zeros after the last. */
struct path {
    uint64_t words[PATH_WORDS];
};

static inline enum direction path_move(const struct path *path, uint32_t index)
{
    return (enum direction)(path->words[index / WORD_MOVES] >> index % WORD_MOVES * 2 & 3U);
}

/* The path must have exactly `index` moves. */
static inline void path_extend(struct path *path, uint32_t index, enum direction move)
{
    path->words[index / WORD_MOVES] |= (uint64_t)move << index % WORD_MOVES * 2;
}

void path_drop_first_word(struct path *path);

struct walker {
    const struct terrain *terrain;
    int32_t *homes; /* By spot. Nonsense for the blank and the walls. */
    uint8_t *kinds; /* By spot. */
    int32_t blank;
    uint32_t length;
    struct path path; /* That led here. */
    uint64_t looks;   /* At boards partway along pushes, since the count was last taken. */
    char apart[64];   /* Keeps threads off each other's cache lines. */
};

/* False if memory ran out; free it either way. */
bool walker_create(struct walker *walker, const struct terrain *terrain,
                   const struct grid_problem *problem);
void walker_free(struct walker *walker);

/* Goes to the end of a path of `length` moves, which begins where the walker's own does. */
void walker_seek(struct walker *walker, const struct path *path, uint32_t length);

/* The same, and then has the walker's path begin one word later. */
void walker_drop_first_word(struct walker *walker, const struct path *path, uint32_t length);

#endif
