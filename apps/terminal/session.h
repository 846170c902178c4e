/* A run of any game: how it starts, saves, goes from game to game, and ends. */
#ifndef FIFTEEN_TERMINAL_SESSION_H
#define FIFTEEN_TERMINAL_SESSION_H

#include "app.h"
#include "store.h"

extern const struct game_kind puzzle_kind;
extern const struct game_kind nim_kind;

struct session {
    struct app *app;
    const struct game_kind *kind;
    struct store *store;
    const void *game; /* The one on the screen. */
    bool has_changed; /* The game has changed since the last attempt to save it. */
    bool is_saved;    /* That attempt succeeded. */
    double tried_at;  /* When it was made, on the screen's clock. */
    bool lost_bests;  /* A win could not be recorded. */
    bool has_quit;
};

/* session.c */

/* Opens the store and the screen. `resume` is as for play_puzzle(). Returns the text of the game to
 * resume, which may be a finished one, for the caller to free; or NULL. */
char *session_begin(struct session *session, struct app *app, const struct game_kind *kind,
                    unsigned resume);
bool session_is_over(const struct session *session);
/* Saves, restores the terminal, and reports any trouble. */
void session_end(struct session *session, bool is_finished);

/* Makes this the game that is saved from now on. */
void session_set_game(struct session *session, const void *game);
void session_save(struct session *session);
/* Whether the game has changed, or it is time to try a failed save again. */
bool session_needs_saving(const struct session *session);

/* Saves the game before another takes the screen. If that fails and the player has made moves that
 * would be lost, asks them whether to go on. */
bool session_may_leave(struct session *session, bool has_moves_to_lose);
/* The same, and then leaves the game in its file, so that a new one gets another. */
bool session_make_way(struct session *session, bool is_finished, bool has_moves);

/* Stores the personal bests from before this game. Returns whether it recorded the game's win. */
bool session_record(struct session *session, fifteen_game *game, fifteen_bests *bests);

/* saved_games.c */

/* The unfinished game with that number. Dies if there is none. */
struct saved_game saved_game_numbered(struct store *store, const struct game_kind *kind,
                                      unsigned number);

enum game_choice {
    CHOICE_STAY,
    CHOICE_RESUME,   /* The store now holds another game. */
    CHOICE_DEAL_ANEW /* The game on the screen was deleted. */
};

/* Shows the unfinished games, for the player to resume or delete. With CHOICE_RESUME, stores the
 * game's text for the caller to free. */
enum game_choice session_choose_game(struct session *session, bool has_moves_to_lose, char **text);

#endif
