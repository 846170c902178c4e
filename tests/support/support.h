/* What most tests need. Each helper fails the test if the library does. */
#ifndef FIFTEEN_TESTS_SUPPORT_H
#define FIFTEEN_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "model/grid.h"

#include <fifteen/fifteen.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define assert_ok(call) assert_int_equal(call, FIFTEEN_OK)

/* Fixtures that keep a context, with no cache and one thread, in `*state`. */
int context_setup(void **state);
int context_teardown(void **state);

/* From the plain form only: "1 2 3/4 5 6/7 8 0". */
fifteen_board *board_of(fifteen_context *context, const char *text);
fifteen_board *named_goal(fifteen_context *context, struct grid grid, const char *name);

/* A uniform shuffle, solvable or not. */
fifteen_board *shuffled_board(fifteen_context *context, struct grid grid, struct random *random);
/* Uniform among the boards that can reach the goal, whose sides must be at least 2. */
fifteen_board *solvable_board(const fifteen_board *goal, struct random *random);
/* The goal after a random walk of the blank that never steps straight back, unless it must. */
fifteen_board *walked_board(const fifteen_board *goal, unsigned steps, struct random *random);

/* Replays the moves with code that the library does not share. */
void assert_solves(const fifteen_board *board, const fifteen_board *goal,
                   const fifteen_moves *moves);

#endif
