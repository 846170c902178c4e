/* The bridge between the page and the library. The page calls its exported functions with numbers
 * and strings, and each answers with a JSON record: the reply. page/engine/calls.js lists them. */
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

/* Refuses a puzzle that is too large to draw. */
fifteen_status bridge_admit(const fifteen_puzzle *puzzle);
/* Makes the usual goal of the puzzle with this name. */
fifteen_status goal_read(const char *puzzle, fifteen_board **goal);

/* Parses a board and its goal. If `puzzle` is empty the board must show its own, and if `goal` is
 * empty it is the usual one. The pair must be freed even after a failure. */
fifteen_status board_pair_read(struct board_pair *pair, const char *puzzle, const char *board,
                               const char *goal);
void board_pair_free(struct board_pair *pair);

/* Reads moves in the usual notation of the board that they start from. They must be freed even
 * after a failure. */
fifteen_status moves_read(const fifteen_board *start, const char *text, fifteen_moves **moves);

/* The writer of the current call's reply, which is begun when it is first asked for. */
fifteen_writer *reply(void);

void reply_number(const char *key, int64_t value);
void reply_numbers(const char *key, const uint32_t *values, size_t count);
/* Writes and frees `*text`, which a call with this status has just stored. If the call failed, so
 * will the reply. */
void reply_made_text(const char *key, fifteen_status status, char **text);

/* Writes a board as the page holds it: {text, tiles}. */
void reply_board(const char *key, const fifteen_board *board);
/* Writes the puzzle's names, and where its cells and edges are drawn. */
fifteen_status reply_puzzle(const char *key, const fifteen_puzzle *puzzle);

/* Ends the reply and returns its text. After a failure, that is {error} instead. */
const char *reply_send(fifteen_status status);

#endif
