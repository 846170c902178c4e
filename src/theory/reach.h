/* Whether one board can reach another on any puzzle, and why. Flat grids need no graph. */
#ifndef FIFTEEN_THEORY_REACH_H
#define FIFTEEN_THEORY_REACH_H

#include "model/board.h"
#include "theory/ruling.h"

/* The goal must match the board. Takes linear time. */
fifteen_status reach_decide(const fifteen_board *board, const fifteen_board *goal,
                            struct ruling *ruling);

#endif
