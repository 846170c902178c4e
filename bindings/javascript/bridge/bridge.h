/* The bridge between JavaScript and the library. Its exported functions take numbers and strings,
 * and may ask for options by name. Each answers with a JSON record: the reply. ../src/calls.d.ts
 * lists them. */
#ifndef FIFTEEN_JAVASCRIPT_BRIDGE_BRIDGE_H
#define FIFTEEN_JAVASCRIPT_BRIDGE_BRIDGE_H

#include <fifteen/fifteen.h>

#ifdef __wasm__
#define EXPORT_AS(name) __attribute__((export_name(name)))
#define IMPORT_FROM(module, name) __attribute__((import_module(module), import_name(name)))
#else
#define EXPORT_AS(name)
#define IMPORT_FROM(module, name)
#endif

/* Begins the definition of a function that JavaScript calls. Its reply lasts until the next call.
 */
#define CALL(name, ...)                                                                            \
    EXPORT_AS(#name) const char *name(__VA_ARGS__);                                                \
    const char *name(__VA_ARGS__)

/* The options of the current call. JavaScript has checked their types and ranges, and gives a flag
 * or a value of an enum as a number. A text is NULL if it is absent, and lasts for the call. */
IMPORT_FROM("caller", "number") double option_number(const char *name, double if_absent);
IMPORT_FROM("caller", "text") const char *option_text(const char *name);
bool option_flag(const char *name);
uint32_t option_integer(const char *name, uint32_t if_absent);

/* Makes a reader of the text, with the options `puzzle`, `goal` and `only`. */
fifteen_status option_reader(const char *text, bool keep_moves, fifteen_reader **reader);
fifteen_status expect_no_more_boards(fifteen_reader *reader);
/* Reads the option `moves`, and stores the notation that was asked for or that they show. */
fifteen_status option_moves(const fifteen_board *start, fifteen_moves **moves,
                            fifteen_notation *notation);

/* A board and its goal, both owned. */
struct board_pair {
    fifteen_board *board;
    fifteen_board *goal;
};

/* The one context of this instance of the module. */
fifteen_context *bridge_context(void);

/* The limits that the options `time` and `memory` set. They send progress to JavaScript. */
fifteen_limits bridge_limits(void);

/* Fails for a reason of the bridge's own, which must last until the next reply carries it. */
fifteen_status bridge_fail(fifteen_status status, const char *reason);
/* Fails with FIFTEEN_UNSUPPORTED, for a valid request that the bridge does not serve. `reason` is a
 * string constant that the next reply will carry. */
fifteen_status bridge_refuse(const char *reason);
/* Passes on the status of a call about Nim. Here a big number has only 64 bits, and an overflow is
 * reported as no memory, so that becomes a refusal. */
fifteen_status bridge_refuse_overflow(fifteen_status status);

/* Refuses a puzzle that is too large for the page to draw, as goal_read() and board_pair_read() do.
 */
fifteen_status bridge_admit(const fifteen_puzzle *puzzle);
/* Makes the usual goal of the puzzle with this name. */
fifteen_status goal_read(const char *puzzle, fifteen_board **goal);

/* Parses a board and its goal. If `puzzle` is empty the board must show its own, and if `goal` is
 * empty it is the usual one. The pair must be freed even after a failure. */
fifteen_status board_pair_read(struct board_pair *pair, const char *puzzle, const char *board,
                               const char *goal);
void board_pair_free(struct board_pair *pair);

/* Refuses more moves than the page replays. So does moves_read(). */
fifteen_status bridge_admit_moves(const fifteen_moves *moves);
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

/* Writes the fields of `fifteen check`. */
fifteen_status reply_verdict(const struct board_pair *pair);
/* The name of the partial goal with which a text begins, such as "rows" in "rows:1 2/3 0"; or NULL.
 */
const char *regions_in(const char *text);
/* Writes a board or goal as the page holds it: {text, tiles}, and `regions` if it has them. */
void reply_board(const char *key, const fifteen_board *board);
/* Writes the puzzle's names, and where its cells, walls and edges are drawn. */
fifteen_status reply_puzzle(const char *key, const fifteen_puzzle *puzzle);

/* Ends the reply and returns its text. After a failure, that is {error, code} instead. */
const char *reply_send(fifteen_status status);

#endif
