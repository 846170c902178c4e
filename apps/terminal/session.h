/* The beginning and the end, which are the same for every game. */
#ifndef FIFTEEN_TERMINAL_SESSION_H
#define FIFTEEN_TERMINAL_SESSION_H

#include "app.h"
#include "store.h"

struct session {
    struct app *app;
    struct store store;
    bool has_changed; /* Since the game was last saved. */
    bool has_quit;
};

/* Opens the screen and the store, and gives what store_open() does. */
char *session_begin(struct session *session, struct app *app, const struct game_kind *kind,
                    bool resume);
bool session_is_over(const struct session *session);
/* `command` is the one that resumes the game, or NULL if it is finished. */
void session_end(struct session *session, const char *command);

#endif
