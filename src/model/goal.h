/* Goals: the named ones, and whether a board has a goal's tiles. */
#ifndef FIFTEEN_MODEL_GOAL_H
#define FIFTEEN_MODEL_GOAL_H

#include "model/board.h"

/* "last", except for a Varikon box that is given by its colours. */
const char *goal_default_name(const fifteen_board *board);

/* Succeeds if the two are on one puzzle and have the same tiles; the error names any that differ.
 */
fifteen_status goal_match(const fifteen_board *board, const fifteen_board *goal);

/* Replaces a NULL `*goal` by the default, and matches it with the board. `*owned` is what the
 * caller must free afterwards, even on failure. */
fifteen_status goal_resolve(const fifteen_board *board, const fifteen_board **goal,
                            fifteen_board **owned);

#endif
