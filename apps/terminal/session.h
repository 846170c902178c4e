/* What every game in the terminal does when it starts and when it ends. */
#ifndef FIFTEEN_TERMINAL_SESSION_H
#define FIFTEEN_TERMINAL_SESSION_H

#include "app.h"
#include "store.h"

struct session {
    struct app *app;
    struct store store;
    bool has_changed; /* The game has changed since it was last saved. */
    bool has_quit;
};

/* Opens the screen and the store, and returns what store_open() does. */
char *session_begin(struct session *session, struct app *app, const struct game_kind *kind,
                    bool resume);
bool session_is_over(const struct session *session);
/* Restores the terminal, and reports any trouble. `command` is the one that resumes the game, or
 * NULL if it is finished. */
void session_end(struct session *session, const char *command);

#endif
