/* What the tests of fifteen_solve() share. */
#ifndef FIFTEEN_TESTS_SUPPORT_SOLVING_H
#define FIFTEEN_TESTS_SUPPORT_SOLVING_H

#include "support/support.h"

/* Sanitizers are many times slower, so exhaustive tests then take a sample. */
bool is_sanitized(void);

/* With no cache. NULL if the processor cannot run that kernel. */
fifteen_context *context_with(const char *kernel, unsigned threads);

/* Solves with no limits and replays each sequence. The options need no size. */
fifteen_solution *solved(const fifteen_board *board, const fifteen_board *goal,
                         fifteen_solve_options options);

void assert_same_moves(const fifteen_solution *a, const fifteen_solution *b);

/* Solves by a method that does not search. The board must be solvable. */
fifteen_solution *constructed(const fifteen_board *board, const fifteen_board *goal,
                              fifteen_method method);

struct kernel;
struct search;
/* Runs IDA* to its end, with no limits. */
void search_on_one_thread(struct search *search, struct kernel *kernel);

#endif
