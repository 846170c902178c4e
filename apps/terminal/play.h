/* The games in the terminal. Call play_require_terminal() first. Each game returns when the player
 * quits, after saving and restoring the terminal. After SIGTERM or SIGHUP, it ends the process
 * instead of returning. */
#ifndef FIFTEEN_TERMINAL_PLAY_H
#define FIFTEEN_TERMINAL_PLAY_H

#include "app.h"

/* In the order of the library's enums, and ending with NULL. */
extern const char *const level_names[];
extern const char *const opponent_names[];

/* Exits with an error unless standard output is a terminal and keys can be read from one. If
 * standard input is in use for something else, keys come from the controlling terminal. */
void play_require_terminal(bool input_is_taken);

/* Plays the game, and frees it. With `resume`, a saved one takes its place if there is one. */
void play_puzzle(struct app *app, fifteen_game *game, bool resume);
void play_nim(struct app *app, fifteen_nim_game *game, bool resume);

#endif
