/* What `solve --explain` adds to an answer. */
#ifndef FIFTEEN_CLI_LESSON_H
#define FIFTEEN_CLI_LESSON_H

#include "answer.h"

/* A lesson in text lists no more moves than this at a time. JSON has them all. */
enum { LESSON_MOVES = 300 };

extern const struct option option_explain;

/* Chooses `rows` if the choice was left open. Returns whether the method has a lesson, and says so
 * if it has none. */
bool lesson_prepare(const struct app *app, fifteen_solve_options *options);

/* For the caller to free; NULL if the solution has none. */
fifteen_lesson *lesson_of(const struct answer *answer);
const fifteen_board *lesson_board_before(const struct answer *answer, const fifteen_lesson *lesson,
                                         size_t index);

/* Adds `overview` and `stages`, with each stage's `moves` left empty. The lesson may be NULL. */
void lesson_record(const struct answer *answer, const fifteen_lesson *lesson, json_t *record);

/* Prints the lesson, if there is one, and returns whether there was. */
bool lesson_print(const struct answer *answer);

#endif
