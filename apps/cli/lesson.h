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

/* Adds `overview`, if there is a lesson, and `stages`. */
void lesson_record(const struct answer *answer, json_t *record);

/* Prints the lesson, if there is one, and returns whether there was. */
bool lesson_print(const struct answer *answer);

#endif
