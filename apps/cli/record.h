/* JSON output. A record is a json_object(); running out of memory ends the process. */
#ifndef FIFTEEN_CLI_RECORD_H
#define FIFTEEN_CLI_RECORD_H

#include "app.h"

#include <jansson.h>

/* Call before any other use of Jansson. */
void record_start(void);

/* What a line of text needs in front of a board for a reader to know its goal, which for "last" is
 * nothing. The caller frees it. */
char *goal_prefix(const struct app *app, const fifteen_board *goal);

/* A record that begins with `board`, `puzzle`, `goal` and, for a named goal, `goal_name`. */
json_t *record_of_board(const struct app *app, const fifteen_board *board,
                        const fifteen_board *goal);

json_t *json_of_board(const struct app *app, const fifteen_board *board);

/* Bytes that are not UTF-8 become question marks. */
void record_text(json_t *record, const char *key, const char *text);
void record_board(const struct app *app, json_t *record, const char *key,
                  const fifteen_board *board);
void record_count(json_t *record, const char *key, uint64_t count);
void record_flag(json_t *record, const char *key, bool flag);
void record_seconds(json_t *record, const char *key, double seconds);
/* Adds an empty list, and returns it for json_array_append_new(). */
json_t *record_list(json_t *record, const char *key);

/* The record's text, for the caller to free. Frees the record. */
char *record_line(json_t *record);
/* Prints the record on a line of its own, and frees it. */
void record_print(json_t *record);

#endif
