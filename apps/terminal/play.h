/* The games in the terminal. Call play_require_terminal() first. Each returns when the player
 * quits, with the game saved and the terminal restored; SIGTERM and SIGHUP end the process at that
 * point. */
#ifndef FIFTEEN_TERMINAL_PLAY_H
#define FIFTEEN_TERMINAL_PLAY_H

#include "app.h"

/* In the order of the library's enums, and ending with NULL. */
extern const char *const level_names[];
extern const char *const opponent_names[];

/* Dies unless output goes to a terminal, and keys can be read from it. If standard input is needed
 * for something else, they come from the controlling terminal. */
void play_require_terminal(bool input_is_taken);

/* Plays the game, and frees it. With `resume`, a saved one takes its place if there is one. */
void play_puzzle(struct app *app, fifteen_game *game, bool resume);
void play_nim(struct app *app, fifteen_nim_game *game, bool resume);

#endif
