/* Opens and closes the screen and the store around a game. */
#include "session.h"

#include "frame.h"

#include <signal.h>

char *session_begin(struct session *session, struct app *app, const struct game_kind *kind,
                    bool resume)
{
    *session = (struct session){.app = app, .has_changed = true};
    /* Notes on standard error would be written across the board. */
    app->muted = true;
    screen_open();
    paint_start();
    return store_open(&session->store, app->context, kind, resume);
}

bool session_is_over(const struct session *session)
{
    return session->has_quit || screen_signal() != 0;
}

void session_end(struct session *session, const char *command)
{
    screen_close();
    frame_repeat_warnings();
    if (command && session->store.is_saved)
        complain("the game is saved; '%s' resumes it", command);
    if (session->store.lost_game || session->store.lost_bests)
        app_raise(session->app, EXIT_SYSTEM);
    store_close(&session->store);
    if (screen_signal() == SIGINT)
        app_raise(session->app, EXIT_INTERRUPTED);
    else if (screen_signal() != 0)
        raise(screen_signal());
}
