/* Saved games and personal bests. Nothing here fails: trouble becomes a warning, and play goes on.
 *
 * Each kind of game has a few slots, a file each. A run locks one for as long as it lasts, so two
 * runs never write the same game. */
#ifndef FIFTEEN_TERMINAL_STORE_H
#define FIFTEEN_TERMINAL_STORE_H

#include <fifteen/game.h>

enum progress { PROGRESS_NONE, PROGRESS_SOME, PROGRESS_FINISHED };

struct game_kind {
    const char *stem; /* Of its files' names. */
    int number;       /* From 0. Each kind has its own. */
    /* Says how far a saved game has got, or fails as loading it does. */
    fifteen_status (*examine)(fifteen_context *context, const char *text, enum progress *progress);
};

struct store {
    fifteen_context *context;
    char *directory; /* NULL if the environment names no place. */
    int locks;       /* A descriptor, or -1. */
    char slot[32];   /* A file's name, or "" if none could be had. */
    bool is_saved;   /* The latest save succeeded, */
    bool lost_game;  /* or was tried and failed. */
    bool lost_bests; /* A win could not be written down. */
};

/* Takes a slot. With `resume` it is that of the latest unfinished game, or else of the latest
 * finished one, and the text is returned for the caller to free. Otherwise it is the one whose loss
 * would matter least, and the result is NULL. */
char *store_open(struct store *store, fifteen_context *context, const struct game_kind *kind,
                 bool resume);
void store_close(struct store *store);

/* Takes what the library's call to save a game gave, and frees the text. */
void store_save(struct store *store, fifteen_status status, char *text);

/* Gives the personal bests for the game's goal and level. Then, if it is a win that counts, adds it
 * to them and sets `*counted`. */
fifteen_bests store_bests(struct store *store, fifteen_game *game, bool *counted);

#endif
