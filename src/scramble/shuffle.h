/* Exactly uniform draws from the boards that can reach a goal, the goal among them. */
#ifndef FIFTEEN_SCRAMBLE_SHUFFLE_H
#define FIFTEEN_SCRAMBLE_SHUFFLE_H

#include "base/random.h"
#include "model/board.h"

/* On any puzzle, in linear time. */
fifteen_status uniform_draw(const fifteen_board *goal, struct random *random, uint32_t *tiles);

/* Whether the goal is on a flat grid where parity is the only obstacle: it has one blank, and is
 * neither a line nor the 2x2 cycle. */
bool uniform_is_by_parity(const fifteen_board *goal);

/* On such a grid, the very board that uniform_draw() gives, with no graph and no allocation. */
void uniform_draw_by_parity(const fifteen_board *goal, struct random *random, uint32_t *tiles);

/* Well-mixed boards that cannot reach a goal. */

/* Succeeds if there is such a board; the error says that there is none. */
fifteen_status unsolvable_check(const fifteen_board *goal);

/* There must be one. */
fifteen_status unsolvable_draw(const fifteen_board *goal, struct random *random, uint32_t *tiles);

#endif
