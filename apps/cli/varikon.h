/* Answers for the owner of a Varikon box. Each function does nothing on any other board. */
#ifndef FIFTEEN_CLI_VARIKON_H
#define FIFTEEN_CLI_VARIKON_H

#include "record.h"

/* Which colour the box can be solved in and why; NULL unless it was given by its colours. */
const char *varikon_reason(const fifteen_board *board);

/* Adds `blocks` and `colour`, and `goal_name` if the goal is a colour. */
void varikon_record(const struct app *app, json_t *record, const fifteen_board *board,
                    const fifteen_board *goal);

/* The moves in words: as a list under `words`, or printed one to a line. */
void varikon_record_words(const struct app *app, json_t *record, const fifteen_board *start,
                          const fifteen_moves *moves);
void varikon_print_words(const struct app *app, const fifteen_board *start,
                         const fifteen_moves *moves);

/* The colour that a board is solved in, or NULL. */
const char *varikon_solved_in(const struct app *app, const fifteen_board *board);

#endif
