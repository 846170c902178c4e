/* Scrambles that are made by shuffling the tiles, with no moves played. */
#ifndef FIFTEEN_SCRAMBLE_SHUFFLE_H
#define FIFTEEN_SCRAMBLE_SHUFFLE_H

#include "base/random.h"
#include "model/board.h"

/* Draws uniformly from the boards that can reach the goal, the goal included. It works on any
 * puzzle, in linear time. */
fifteen_status uniform_draw(const fifteen_board *goal, struct random *random, uint32_t *tiles);

/* Whether the goal is on a flat grid where parity is the only obstacle: it has one blank, and is
 * neither a line nor the 2x2 cycle. */
bool uniform_is_by_parity(const fifteen_board *goal);

/* On such a grid, gives the same board as uniform_draw(), with no graph and no allocation. */
void uniform_draw_by_parity(const fifteen_board *goal, struct random *random, uint32_t *tiles);

/* Fails, and says so, if every arrangement of the tiles can reach the goal. */
fifteen_status unsolvable_check(const fifteen_board *goal);

/* Draws a well-mixed board that cannot reach the goal. There must be one. */
fifteen_status unsolvable_draw(const fifteen_board *goal, struct random *random, uint32_t *tiles);

#endif
