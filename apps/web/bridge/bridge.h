/* What the files of the bridge share. The page calls their exported functions with numbers and
 * strings, and gets JSON back. page/engine/calls.js lists them all. */
#ifndef FIFTEEN_WEB_BRIDGE_BRIDGE_H
#define FIFTEEN_WEB_BRIDGE_BRIDGE_H

#include <fifteen/fifteen.h>

#ifdef __wasm__
#define EXPORT_AS(name) __attribute__((export_name(name)))
#define IMPORT_AS(name) __attribute__((import_module("page"), import_name(name)))
#else
#define EXPORT_AS(name)
#define IMPORT_AS(name)
#endif

/* Begins the definition of a function that the page calls. Its reply lasts until the next call. */
#define CALL(name, ...)                                                                            \
    EXPORT_AS(#name) const char *name(__VA_ARGS__);                                                \
    const char *name(__VA_ARGS__)

/* A board and its goal, both owned. */
struct board_pair {
    fifteen_board *board;
    fifteen_board *goal;
};

/* The one context of this instance of the module. */
fifteen_context *bridge_context(void);

/* Limits for a search on this board that suit a browser, and that send progress to the page. */
fifteen_limits bridge_limits(const fifteen_board *board);

/* Fails for a reason of the bridge's own, a string constant that the next reply will carry. */
fifteen_status bridge_refuse(const char *reason);
/* Why the call in hand failed. */
const char *bridge_take_error(void);

/* Refuses a puzzle that is too large to draw. */
fifteen_status bridge_admit(const fifteen_puzzle *puzzle);
/* The usual goal of the puzzle with this name. */
fifteen_status goal_read(const char *puzzle, fifteen_board **goal);

/* An empty puzzle is the one that the board shows, and an empty goal the usual one. The task must
 * be freed even after a failure. */
fifteen_status board_pair_read(struct board_pair *pair, const char *puzzle, const char *board,
                               const char *goal);
void board_pair_free(struct board_pair *pair);

/* Reads moves in the usual notation of the board that they start from. They must be freed even
 * after a failure. */
fifteen_status moves_read(const fifteen_board *start, const char *text, fifteen_moves **moves);

/* The JSON object that answers a call, written a field at a time. A NULL key is for an element of
 * a list. A failure while writing is kept until reply_send(). */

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
