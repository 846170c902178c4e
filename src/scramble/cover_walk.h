/* Scrambles that play moves from the goal until blanks have visited every cell that they can reach.
 * The last such cell holds a tile in the goal and a blank at the end, so the result is never the
 * goal. */
#ifndef FIFTEEN_SCRAMBLE_COVER_WALK_H
#define FIFTEEN_SCRAMBLE_COVER_WALK_H

#include "base/budget.h"
#include "base/random.h"
#include "model/board.h"

#include <fifteen/scramble.h>

/* A random walk takes about the square of a side to cross it, unless it is on a single line. */
enum { MAX_WALKED_SIDE = 5000 };

/* Scrambles `board`, which starts as the goal. The method is any but uniform, and all but the
 * random walk need a flat grid. Unless `moves` is NULL, it gets the moves. */
fifteen_status cover_walk_run(fifteen_scramble_method method, fifteen_board *board,
                              struct random *random, const struct budget *budget,
                              fifteen_moves **moves);

#endif
