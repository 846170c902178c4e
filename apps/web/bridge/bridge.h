/* What the files of the bridge share. The page calls their exported functions with numbers and
 * strings, and gets JSON back. page/engine/calls.js lists them all. */
#ifndef FIFTEEN_WEB_BRIDGE_H
#define FIFTEEN_WEB_BRIDGE_H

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
struct task {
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
fifteen_status task_read(struct task *task, const char *puzzle, const char *board,
                         const char *goal);
void task_free(struct task *task);

/* Reads moves in the usual notation of the board that they start from. They must be freed even
 * after a failure. */
fifteen_status moves_read(const fifteen_board *start, const char *text, fifteen_moves **moves);

#endif
