/* The JSON object that answers a call, written a field at a time. A NULL key is for an element of
 * a list. A failure while writing is kept until reply_send(). */
#ifndef FIFTEEN_WEB_REPLY_H
#define FIFTEEN_WEB_REPLY_H

#include "bridge.h"

/* Opens an object, with '{', or a list, with '['. */
void reply_open(const char *key, char bracket);
void reply_close(char bracket);

void reply_bool(const char *key, bool value);
void reply_number(const char *key, double value);
void reply_numbers(const char *key, const uint32_t *values, size_t count);
/* NULL is written as null. */
void reply_text(const char *key, const char *text);
/* Writes and frees the text that a call with this status has just stored. */
void reply_made_text(const char *key, fifteen_status status, char **text);

/* Writes {text, tiles}. */
void reply_board(const char *key, const fifteen_board *board);
/* Writes {text, stm, mtm}, in the usual notation of `start`. */
void reply_moves(const char *key, const fifteen_moves *moves, const fifteen_board *start);
/* Writes the puzzle's names, and where its cells and edges are drawn. */
fifteen_status reply_puzzle(const char *key, const fifteen_puzzle *puzzle);

/* Ends the reply. After a failure it is {error} instead. */
const char *reply_send(fifteen_status status);

#endif
