/* Solutions by the methods that do not search. */
#ifndef FIFTEEN_TESTS_CONSTRUCTED_H
#define FIFTEEN_TESTS_CONSTRUCTED_H

#include "support/support.h"

/* The board must be solvable. */
fifteen_solution *constructed(const fifteen_board *board, const fifteen_board *goal,
                              fifteen_method method);

#endif
