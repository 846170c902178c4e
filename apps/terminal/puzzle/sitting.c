/* The loop of a sliding puzzle: take the time, save, paint, and wait for the player. */
#include "puzzle/sitting.h"

#include "environment.h"
#include "frame.h"
#include "play.h"

#include <math.h>
#include <stdlib.h>

static const double frame_seconds = 0.012;
/* Moves are saved at once, unless they are automatic. The timer alone is saved now and then. */
static const double autoplay_save_seconds = 1;
static const double timer_save_seconds = 5;

static fifteen_status examine(fifteen_context *context, const char *text, enum progress *progress)
{
    fifteen_game *game;
    fifteen_status status = fifteen_game_load(context, text, &game);
    if (status != FIFTEEN_OK)
        return status;
    const fifteen_game_state *state = fifteen_game_view(game);
    *progress = state->can_undo || state->can_redo ? PROGRESS_SOME : PROGRESS_NONE;
    if (state->solved)
        *progress = PROGRESS_FINISHED;
    fifteen_game_free(game);
    return FIFTEEN_OK;
}

static const struct game_kind puzzle_kind = {"game", 0, examine};

void sitting_start(struct sitting *sitting, fifteen_game *game)
{
    view_close(&sitting->view);
    fifteen_game_free(sitting->game);
    *sitting = (struct sitting){
        .session = sitting->session,
        .game = game,
        .state = fifteen_game_view(game),
        .ticked_at = screen_clock(),
        .follows_blank = true,
    };
    sitting->session.has_changed = true;
    view_open(&sitting->view, sitting->session.app, sitting->state);
    sitting->bests = store_bests(&sitting->session.store, game, &sitting->is_counted);
}

void sitting_tick(struct sitting *sitting)
{
    double now = screen_clock();
    fifteen_game_tick(sitting->game, now - sitting->ticked_at);
    sitting->ticked_at = now;
}

void sitting_notice_moves(struct sitting *sitting)
{
    view_notice_moves(&sitting->view);
    sitting->session.has_changed = true;
    sitting->follows_blank = true;
    sitting->wants_assessment = sitting->state->solved && sitting->state->best_known == 0;
    if (!sitting->state->solved)
        return;
    sitting->autoplay = AUTOPLAY_OFF;
    if (!sitting->is_counted)
        sitting->bests = store_bests(&sitting->session.store, sitting->game, &sitting->is_counted);
}

static void save(struct sitting *sitting)
{
    char *text;
    fifteen_status status = fifteen_game_save(sitting->game, &text);
    store_save(&sitting->session.store, status, text);
    sitting->session.has_changed = false;
    sitting->saved_at = screen_clock();
}

static bool is_save_due(const struct sitting *sitting)
{
    double age = screen_clock() - sitting->saved_at;
    if (sitting->autoplay == AUTOPLAY_RUNNING)
        return age > autoplay_save_seconds;
    bool is_timed = sitting->state->seconds > 0 && !sitting->state->solved;
    return sitting->session.has_changed || (is_timed && age > timer_save_seconds);
}

static double time_to_next_picture(const struct sitting *sitting)
{
    if (sitting->autoplay == AUTOPLAY_RUNNING)
        return fmax(frame_seconds, sitting->next_move_at - screen_clock());
    return 1 - fmod(sitting->state->seconds, 1);
}

/* A move is saved before it is shown, so that what was seen is never lost. */
static void show_and_wait(struct sitting *sitting)
{
    if (is_save_due(sitting))
        save(sitting);
    bool is_gliding = view_is_gliding(&sitting->view);
    scene_paint(sitting);
    if (sitting->wants_assessment && !is_gliding) {
        advice_assess(sitting);
        return;
    }
    struct event event = screen_wait(is_gliding ? frame_seconds : time_to_next_picture(sitting));
    /* Keys that came together cost one save and one picture. */
    for (; event.key != KEY_NONE; event = screen_wait(0)) {
        sitting_tick(sitting);
        controls_handle(sitting, frame_translate(event));
        if (session_is_over(&sitting->session) || event.key == KEY_RESIZE)
            break;
    }
}

/* The saved game or, if that is finished, another like it. Frees what it is given. */
static fifteen_game *resume_game(const struct app *app, char *text)
{
    fifteen_game *saved;
    app_require(app, fifteen_game_load(app->context, text, &saved));
    free(text);
    const fifteen_game_state *state = fifteen_game_view(saved);
    if (!state->solved) {
        frame_say(INK_ACCENT, "Resumed your game. Press n for a new one.");
        return saved;
    }
    fifteen_game *game;
    fifteen_level level = state->level == FIFTEEN_LEVEL_GIVEN ? FIFTEEN_LEVEL_HARD : state->level;
    fifteen_game_deal(state->goal, level, random_seed(), &game);
    fifteen_game_free(saved);
    return game;
}

void play_puzzle(struct app *app, fifteen_game *game, bool resume)
{
    struct sitting sitting = {0};
    char *text = session_begin(&sitting.session, app, &puzzle_kind, resume);
    fifteen_game *resumed = text ? resume_game(app, text) : NULL;
    if (resumed)
        fifteen_game_free(game);
    sitting_start(&sitting, resumed ? resumed : game);

    while (!session_is_over(&sitting.session)) {
        advice_autoplay(&sitting);
        show_and_wait(&sitting);
        sitting_tick(&sitting);
    }
    save(&sitting);
    session_end(&sitting.session, sitting.state->solved ? NULL : "fifteen play");
    view_close(&sitting.view);
    fifteen_game_free(sitting.game);
}
