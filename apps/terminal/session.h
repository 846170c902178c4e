/* A session of any game: its saved files, and what it does when it starts and ends. */
#ifndef FIFTEEN_TERMINAL_SESSION_H
#define FIFTEEN_TERMINAL_SESSION_H

#include "app.h"

#include <fifteen/game.h>

/* The files of saved games and personal bests. Nothing here fails: a problem becomes a warning, and
 * play goes on.
 *
 * Each kind of game has eight slots, each a file. A run locks its slot until it ends, so two runs
 * never write the same game. */

enum progress { PROGRESS_NONE, PROGRESS_SOME, PROGRESS_FINISHED };

struct game_kind {
    const char *stem; /* The start of its files' names. */
    int number;       /* A distinct index from 0, which places its locks. */
    /* Stores how far a saved game has got. Fails if the game does not load. */
    fifteen_status (*examine)(fifteen_context *context, const char *text, enum progress *progress);
};

struct store {
    fifteen_context *context;
    char *directory; /* NULL if the environment names no place. */
    int locks;       /* A descriptor, or -1. */
    char slot[32];   /* The name of this run's file, or "" if no slot was free. */
    bool is_saved;   /* The latest save succeeded. */
    bool lost_game;  /* The latest save was tried, and failed. */
    bool lost_bests; /* A win could not be recorded. */
};

/* Writes the game, given the status and text from the library's save function. Frees the text. */
void store_save(struct store *store, fifteen_status status, char *text);

/* Returns the personal bests for the game's goal and level, from before this game. If the game is a
 * win that counts, records it and sets `*counted`. */
fifteen_bests store_bests(struct store *store, fifteen_game *game, bool *counted);

/* What every game in the terminal does when it starts and when it ends. */

struct session {
    struct app *app;
    struct store store;
    bool has_changed; /* The game has changed since it was last saved. */
    bool has_quit;
};

/* Opens the screen and the store. With `resume`, returns the text of a saved game, if there is one,
 * for the caller to free. Otherwise returns NULL. */
char *session_begin(struct session *session, struct app *app, const struct game_kind *kind,
                    bool resume);
bool session_is_over(const struct session *session);
/* Restores the terminal, and reports any trouble. `command` is the one that resumes the game, or
 * NULL if it is finished. */
void session_end(struct session *session, const char *command);

#endif
