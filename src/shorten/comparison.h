/* Laying a player's moves beside shorter ones with the same effect. Wherever both pass through the
 * same two boards and the shorter take fewer moves between them, there is a shortcut. */
#ifndef FIFTEEN_SHORTEN_COMPARISON_H
#define FIFTEEN_SHORTEN_COMPARISON_H

#include "model/grid_problem.h"
#include "model/moves.h"

#include <fifteen/review.h>

struct place {
    fifteen_shortcut shortcut;
    fifteen_moves view; /* Of part of the comparison's moves. */
    size_t offset;      /* Where that part begins. */
};

/* Start one as `struct comparison comparison = {.moves.context = context}`. */
struct comparison {
    /* The player's with every shortcut taken. Detours that saved nothing are not taken. */
    fifteen_moves moves;
    struct place *places;
    size_t count;
    size_t capacity;
};

/* False if memory ran out. */
bool comparison_make(struct comparison *comparison, const struct grid_problem *start,
                     const fifteen_moves *played, const fifteen_moves *shorter);
void comparison_free(struct comparison *comparison);

#endif
