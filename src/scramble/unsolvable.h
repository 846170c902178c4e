/* Well-mixed boards that cannot reach a goal. */
#ifndef FIFTEEN_SCRAMBLE_UNSOLVABLE_H
#define FIFTEEN_SCRAMBLE_UNSOLVABLE_H

#include "base/random.h"
#include "model/board.h"

/* Succeeds if there is such a board; the error says that there is none. */
fifteen_status unsolvable_check(const fifteen_board *goal);

/* There must be one. */
fifteen_status unsolvable_draw(const fifteen_board *goal, struct random *random, uint32_t *tiles);

#endif
