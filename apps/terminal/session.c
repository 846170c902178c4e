/* Opens and closes the screen and the store around a game, and saves the game. */
#include "session.h"

#include "play.h"
#include "screen.h"

#include <signal.h>
#include <stdlib.h>

static const double retry_seconds = 5;

static char *take_numbered(const struct session *session, unsigned number)
{
    struct saved_game game = saved_game_numbered(session->store, session->kind, number);
    char *text = NULL;
    const char *why = store_take(session->store, &game, &text);
    if (why)
        die(EXIT_BAD_INPUT, "%s %s", game_name_of(session->kind, number).text, why);
    frame_say(INK_ACCENT, "Resumed %s.", game_name_of(session->kind, number).text);
    return text;
}

/* Takes the latest unfinished game that no other run has open, or else the latest finished one. */
static char *take_latest(const struct session *session)
{
    size_t count;
    struct saved_game *games = store_list(session->store, &count);
    char *text = NULL;
    size_t i = 0;
    while (i < count && store_take(session->store, &games[i], &text) != NULL)
        i++;
    bool has_others = i + 1 < count && !games[i + 1].summary.is_finished;
    if (text && !games[i].summary.is_finished)
        frame_say(INK_ACCENT, "Resumed your game. Press n for a new one%s.",
                  has_others ? ", or o for your others" : "");
    else if (i > 0)
        frame_say(INK_ACCENT, "Another terminal has a game open. This one is saved separately.");
    free(games);
    return text;
}

char *session_begin(struct session *session, struct app *app, const struct game_kind *kind,
                    unsigned resume)
{
    *session = (struct session){.app = app, .kind = kind, .store = store_open(app->context, kind)};
    /* Notes on standard error would be written across the board. */
    app->muted = true;
    char *text = NULL;
    if (resume == RESUME_LATEST)
        text = take_latest(session);
    else if (resume != RESUME_NONE)
        text = take_numbered(session, resume);
    screen_open();
    paint_start();
    return text;
}

bool session_is_over(const struct session *session)
{
    return session->has_quit || screen_signal() != 0;
}

void session_end(struct session *session, bool is_finished)
{
    session_save(session);
    screen_close();
    frame_repeat_warnings();
    if (session->is_saved && !is_finished)
        complain("the game is saved as %s; '%s' resumes it",
                 game_name_of(session->kind, store_held(session->store)).text,
                 session->kind->command);
    if ((!session->is_saved && store_has_directory(session->store)) || session->lost_bests)
        app_raise(session->app, EXIT_SYSTEM);
    store_close(session->store);
    if (screen_signal() != 0)
        raise(screen_signal());
}

void session_set_game(struct session *session, const void *game)
{
    session->game = game;
    session->has_changed = true;
}

void session_save(struct session *session)
{
    fifteen_context *context = session->app->context;
    char *text;
    fifteen_status status = session->kind->save(session->game, &text);
    if (status != FIFTEEN_OK)
        frame_warn("cannot save the game: %s", fifteen_context_error(context));
    session->is_saved = status == FIFTEEN_OK && store_save(session->store, text);
    session->has_changed = false;
    session->tried_at = screen_clock();
    fifteen_text_free(context, text);
}

bool session_needs_saving(const struct session *session)
{
    return session->has_changed ||
           (!session->is_saved && screen_clock() > session->tried_at + retry_seconds);
}

bool session_may_leave(struct session *session, bool has_moves_to_lose)
{
    session_save(session);
    return session->is_saved || !has_moves_to_lose ||
           dialog_confirm("Not saved", "This game cannot be saved, so your moves will be lost if "
                                       "you leave it. Leave it anyway?");
}

bool session_make_way(struct session *session, bool is_finished, bool has_moves)
{
    if (!session_may_leave(session, has_moves && !is_finished))
        return false;
    if (session->is_saved && !is_finished)
        frame_say(INK_ACCENT, "Your last game is kept. Press o to go back to it.");
    store_release(session->store);
    return true;
}

bool session_record(struct session *session, fifteen_game *game, fifteen_bests *bests)
{
    enum win win = store_record(session->store, game, bests);
    session->lost_bests |= win == WIN_UNWRITTEN;
    return win == WIN_RECORDED;
}
