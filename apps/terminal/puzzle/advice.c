/* Hints, automatic play and the assessment: whatever waits for a solver. */
#include "puzzle/sitting.h"

#include "boards.h"
#include "frame.h"
#include "units.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

/* A small board's search ends as soon as it has a shortest solution; a large one's takes all of its
 * time. */
enum { SMALL_BOARD_CELLS = 16, SMALL_BOARD_SECONDS = 5, LARGE_BOARD_SECONDS = 1 };
enum { USUAL_SPEED = 4, TOP_SPEED = 1 << 16, LONGEST_SHOW_SECONDS = 30 };

/* Automatic play that falls further behind than this does not try to catch up. */
static const double longest_lag = 0.1;

static const double glance_seconds = 0.1;

struct search {
    struct sitting *sitting;
    const char *purpose;
    int key; /* That began it. Held down, it would otherwise cancel every search that it began. */
    pthread_t thread; /* That owns the screen. */
    double glanced_at;
    bool builds_tables;
    atomic_bool is_cancelled;
};

static struct search search_for(struct sitting *sitting, const char *purpose, int key)
{
    return (struct search){sitting, purpose, key, pthread_self(), screen_clock(), false, false};
}

/* Keeps the screen alive, and listens to the player. */
static void glance_up(struct search *search)
{
    if (screen_clock() < search->glanced_at + glance_seconds)
        return;
    int key;
    while ((key = screen_peek().key) == KEY_RESIZE || (key == search->key && key != KEY_NONE))
        screen_wait(0);
    if (key != KEY_NONE)
        search->is_cancelled = true;
    frame_say(INK_FAINT, "%s%-3.*s Esc cancels",
              search->builds_tables ? "Preparing tables" : search->purpose,
              1 + (int)fmod(4 * screen_clock(), 3), "...");
    sitting_tick(search->sitting);
    scene_paint(search->sitting);
    search->glanced_at = screen_clock();
}

/* Not every stage of a search reports its progress, but all of them ask this. */
static bool should_stop(void *user)
{
    struct search *search = user;
    if (pthread_equal(pthread_self(), search->thread))
        glance_up(search);
    return search->is_cancelled || screen_signal() != 0;
}

static void on_progress(void *user, const fifteen_progress *progress)
{
    struct search *search = user;
    search->builds_tables = progress->activity != FIFTEEN_ACTIVITY_SEARCHING;
    glance_up(search);
}

static fifteen_limits limits_for(struct search *search)
{
    fifteen_limits limits = search->sitting->session.app->limits;
    bool is_small = search->sitting->view.geometry.cells <= SMALL_BOARD_CELLS;
    if (limits.seconds == 0)
        limits.seconds = is_small ? SMALL_BOARD_SECONDS : LARGE_BOARD_SECONDS;
    limits.on_progress = on_progress;
    limits.should_stop = should_stop;
    limits.user = search;
    return limits;
}

static bool after_search(struct sitting *sitting, fifteen_status status)
{
    frame_say(INK_PLAIN, "%s", "");
    if (status != FIFTEEN_OK && status != FIFTEEN_END && status != FIFTEEN_CANCELLED)
        frame_say_error(fifteen_context_error(sitting->session.app->context));
    sitting->session.has_changed = true;
    return status == FIFTEEN_OK;
}

static bool find_move(struct sitting *sitting, int key, uint32_t *from, uint32_t *to)
{
    struct search search = search_for(sitting, "Looking for a solution", key);
    fifteen_limits limits = limits_for(&search);
    return after_search(sitting, fifteen_game_hint(sitting->game, &limits, from, to));
}

static bool play_move(struct sitting *sitting, int key)
{
    uint32_t from;
    uint32_t to;
    return find_move(sitting, key, &from, &to) &&
           after_search(sitting, fifteen_game_move(sitting->game, from, to));
}

static const char *way_of(const struct geometry *geometry, uint32_t from, uint32_t to)
{
    const fifteen_place *places = geometry->drawing->places;
    double across = places[to].x - places[from].x;
    double down = places[to].y - places[from].y;
    if (!geometry->drawing->is_lattice)
        return "";
    if (fabs(across) + fabs(down) < 1.5 && across != 0)
        return across > 0 ? " right" : " left";
    if (fabs(across) + fabs(down) < 1.5)
        return down > 0 ? " down" : " up";
    bool changes_layer = geometry->layer_width > 0 && (fabs(across) > geometry->layer_width ||
                                                       fabs(down) > geometry->layer_height);
    return changes_layer ? " to the blank's layer" : " round the edge";
}

void advice_hint(struct sitting *sitting)
{
    const fifteen_game_state *state = sitting->state;
    struct view *view = &sitting->view;
    uint32_t from;
    uint32_t to;
    sitting->autoplay = AUTOPLAY_OFF;
    if (!find_move(sitting, 'h', &from, &to))
        return;
    view->hinted = from;
    sitting->follows_blank = true;
    frame_say(INK_ACCENT, "Hint: slide %s%s · %s move%s to go%s",
              tile_name(view->puzzle, view->tiles[from]).text, way_of(&view->geometry, from, to),
              format_count(state->to_go).text, plural(state->to_go),
              state->to_go_is_shortest ? ", the fewest possible" : "");
}

void advice_step(struct sitting *sitting)
{
    sitting->autoplay = AUTOPLAY_OFF;
    if (!play_move(sitting, '.'))
        return;
    sitting->autoplay = AUTOPLAY_PAUSED;
    sitting_notice_moves(sitting);
}

void advice_toggle_autoplay(struct sitting *sitting)
{
    uint32_t from;
    uint32_t to;
    if (sitting->autoplay == AUTOPLAY_RUNNING) {
        sitting->autoplay = AUTOPLAY_PAUSED;
    } else if (find_move(sitting, ' ', &from, &to)) {
        sitting->autoplay = AUTOPLAY_RUNNING;
        sitting->next_move_at = screen_clock();
    }
    if (sitting->autoplay != AUTOPLAY_RUNNING || sitting->speed > 0)
        return;
    sitting->speed = USUAL_SPEED;
    while (sitting->speed < TOP_SPEED &&
           sitting->state->to_go > (uint64_t)sitting->speed * LONGEST_SHOW_SECONDS)
        sitting->speed *= 2;
}

void advice_change_speed(struct sitting *sitting, bool faster)
{
    int speed = sitting->speed > 0 ? sitting->speed : USUAL_SPEED;
    sitting->speed = clamp(faster ? speed * 2 : speed / 2, 1, TOP_SPEED);
    if (sitting->autoplay != AUTOPLAY_RUNNING)
        frame_say(INK_PLAIN, "Auto-solve will play %d move%s a second.", sitting->speed,
                  plural((uint64_t)sitting->speed));
}

void advice_autoplay(struct sitting *sitting)
{
    double now = screen_clock();
    if (sitting->autoplay != AUTOPLAY_RUNNING || now < sitting->next_move_at)
        return;
    sitting->next_move_at = fmax(sitting->next_move_at, now - longest_lag);
    while (sitting->autoplay == AUTOPLAY_RUNNING && sitting->next_move_at <= now &&
           screen_clock() < now + longest_lag) {
        if (!play_move(sitting, KEY_NONE))
            sitting->autoplay = AUTOPLAY_PAUSED;
        sitting->next_move_at += 1.0 / sitting->speed;
    }
    sitting_notice_moves(sitting);
}

void advice_assess(struct sitting *sitting)
{
    struct search search = search_for(sitting, "Reviewing your moves", KEY_NONE);
    fifteen_limits limits = limits_for(&search);
    fifteen_status status = fifteen_game_assess(sitting->game, &limits);
    after_search(sitting, status);
    if (status != FIFTEEN_CANCELLED)
        sitting->wants_assessment = false;
    else if (screen_peek().key != KEY_NONE)
        controls_handle(sitting, frame_translate(screen_wait(0)));
}
