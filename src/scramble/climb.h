/* Finding a board at an exact distance, where there are too many boards to list. */
#ifndef FIFTEEN_SCRAMBLE_CLIMB_H
#define FIFTEEN_SCRAMBLE_CLIMB_H

#include "base/budget.h"
#include "base/random.h"
#include "model/board.h"

#include <fifteen/moves.h>

/* Goes on until `board` is such a board, or a limit is met. Sets the error. */
fifteen_status climb_to_distance(const fifteen_board *goal, uint32_t distance,
                                 fifteen_metric metric, struct random *random,
                                 const struct budget *budget, fifteen_board *board);

#endif
