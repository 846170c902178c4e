/* Whether one board can reach another on a rectangle, with any blanks and colours. */
#ifndef FIFTEEN_THEORY_REACH_H
#define FIFTEEN_THEORY_REACH_H

#include "puzzle/board.h"

enum { REASON_SIZE = 256 };

struct ruling {
    bool solvable;
    uint32_t repair[2]; /* Two tiles whose swap makes the board solvable, or two blanks if none. */
    char reason[REASON_SIZE];
};

/* The goal must match the board. Takes linear time. */
fifteen_status reach_decide(const fifteen_board *board, const fifteen_board *goal,
                            struct ruling *ruling);

#endif
