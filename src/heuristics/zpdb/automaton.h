/* An automaton that prunes duplicate move sequences, after Taylor and Korf.
 *
 * It forbids a sequence if, from the same cell, a shorter one does the same, or one as long that
 * comes first in the order of directions. The first of the shortest solutions contains none such.
 */
#ifndef FIFTEEN_HEURISTICS_ZPDB_AUTOMATON_H
#define FIFTEEN_HEURISTICS_ZPDB_AUTOMATON_H

#include "base/budget.h"
#include "model/grid.h"

/* A state is a word: the moves allowed next, a bit each, then the blank's cell, then its number. */
enum { STATE_MOVES = 15, STATE_BLANK_SHIFT = 4, STATE_NUMBER_SHIFT = 9 };

/* With this depth only a move straight back is forbidden, so every shortest solution is kept. */
enum { AUTOMATON_KEEP_ALL = 2 };

struct automaton {
    /* The state to start in for each cell, and then four successors for each state. */
    uint32_t *words;
};

enum { AUTOMATON_STARTS = 32 };

/* About the most memory that building takes. */
uint64_t automaton_build_bytes(struct grid grid, unsigned depth);

/* Finds the duplicates of up to `depth` moves. Returns a bare status. Free the words with
 * memory_free(). */
fifteen_status automaton_build(struct automaton *automaton, struct grid grid, unsigned depth,
                               const struct budget *budget);

static inline uint32_t automaton_start(const struct automaton *automaton, unsigned blank)
{
    return automaton->words[blank];
}

static inline unsigned automaton_blank(uint32_t state)
{
    return state >> STATE_BLANK_SHIFT & 31;
}

/* The index of a successor among the words. */
static inline uint32_t automaton_edge(uint32_t state, enum direction direction)
{
    return AUTOMATON_STARTS + (state >> STATE_NUMBER_SHIFT) * DIRECTIONS + direction;
}

static inline uint32_t automaton_next(const struct automaton *automaton, uint32_t state,
                                      enum direction direction)
{
    return automaton->words[automaton_edge(state, direction)];
}

#endif
