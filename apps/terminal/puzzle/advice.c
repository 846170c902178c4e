/* Hints, auto-solve and the assessment after a win: everything that waits for a solver. */
#include "puzzle/puzzle_session.h"

#include "boards.h"
#include "screen.h"
#include "units.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

/* A small board's search ends as soon as it has a shortest solution; a large one's takes all of its
 * time. */
enum { SMALL_BOARD_CELLS = 16, SMALL_BOARD_SECONDS = 5, LARGE_BOARD_SECONDS = 1 };
enum { USUAL_SPEED = 4, TOP_SPEED = 1 << 16, LONGEST_AUTOPLAY_SECONDS = 30 };

/* Auto-solve does not try to catch up if it falls more than this many seconds behind. */
static const double longest_lag = 0.1;

static const double poll_seconds = 0.1;

struct running_search {
    struct puzzle_session *play;
    const char *purpose;
    int key;          /* The key that began it. Its auto-repeat must not cancel the search. */
    pthread_t thread; /* The thread that owns the screen. */
    double polled_at;
    bool builds_tables;
    atomic_bool is_cancelled;
};

static struct running_search search_for(struct puzzle_session *play, const char *purpose, int key)
{
    return (struct running_search){play,           purpose, key,  pthread_self(),
                                   screen_clock(), false,   false};
}

/* Repaints the screen during a search, and checks whether a key cancels it. */
static void poll_player(struct running_search *search)
{
    if (screen_clock() < search->polled_at + poll_seconds)
        return;
    int key;
    while ((key = screen_peek().key) == KEY_RESIZE || (key == search->key && key != KEY_NONE))
        screen_wait(0);
    if (key != KEY_NONE)
        search->is_cancelled = true;
    frame_say(INK_FAINT, "%s%-3.*s Esc cancels",
              search->builds_tables ? "Preparing pattern databases" : search->purpose,
              1 + (int)fmod(4 * screen_clock(), 3), "...");
    puzzle_tick(search->play);
    scene_paint(search->play);
    search->polled_at = screen_clock();
}

/* Not every stage of a search reports progress, but all of them call this, so it polls too. */
static bool should_stop(void *user)
{
    struct running_search *search = user;
    if (pthread_equal(pthread_self(), search->thread))
        poll_player(search);
    return search->is_cancelled || screen_signal() != 0;
}

static void on_progress(void *user, const fifteen_progress *progress)
{
    struct running_search *search = user;
    search->builds_tables = progress->activity != FIFTEEN_ACTIVITY_SEARCHING;
    poll_player(search);
}

static fifteen_limits limits_for(struct running_search *search)
{
    fifteen_limits limits = search->play->session.app->limits;
    bool is_small = search->play->view.geometry.cells <= SMALL_BOARD_CELLS;
    if (limits.seconds == 0)
        limits.seconds = is_small ? SMALL_BOARD_SECONDS : LARGE_BOARD_SECONDS;
    limits.on_progress = on_progress;
    limits.should_stop = should_stop;
    limits.user = search;
    return limits;
}

static bool after_search(struct puzzle_session *play, fifteen_status status)
{
    frame_say(INK_PLAIN, "%s", "");
    if (status != FIFTEEN_OK && status != FIFTEEN_END && status != FIFTEEN_CANCELLED)
        frame_say_error(fifteen_context_error(play->session.app->context));
    play->session.has_changed = true;
    return status == FIFTEEN_OK;
}

static bool find_move(struct puzzle_session *play, int key, uint32_t *from, uint32_t *to)
{
    /* A search paints the board, and a move is saved before it is shown. */
    if (play->state->to_go == 0 && play->session.has_changed)
        session_save(&play->session);
    struct running_search search = search_for(play, "Looking for a solution", key);
    fifteen_limits limits = limits_for(&search);
    return after_search(play, fifteen_game_hint(play->game, &limits, from, to));
}

static bool play_move(struct puzzle_session *play, int key)
{
    uint32_t from;
    uint32_t to;
    return find_move(play, key, &from, &to) &&
           after_search(play, fifteen_game_move(play->game, from, to));
}

static const char *direction_words(const struct geometry *geometry, uint32_t from, uint32_t to)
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

void advice_hint(struct puzzle_session *play)
{
    const fifteen_game_state *state = play->state;
    struct board_view *view = &play->view;
    uint32_t from;
    uint32_t to;
    play->autoplay = AUTOPLAY_OFF;
    if (!find_move(play, 'h', &from, &to))
        return;
    view->hinted = from;
    play->follows_blank = true;
    frame_say(INK_ACCENT, "Hint: slide %s%s · %s move%s to go%s",
              tile_name(view->puzzle, view->tiles[from]).text,
              direction_words(&view->geometry, from, to), format_count(state->to_go).text,
              plural(state->to_go), state->to_go_is_shortest ? ", the fewest possible" : "");
}

void advice_step(struct puzzle_session *play)
{
    play->autoplay = AUTOPLAY_OFF;
    if (!play_move(play, '.'))
        return;
    play->autoplay = AUTOPLAY_PAUSED;
    puzzle_notice_moves(play);
}

void advice_toggle_autoplay(struct puzzle_session *play)
{
    uint32_t from;
    uint32_t to;
    if (play->autoplay == AUTOPLAY_RUNNING) {
        play->autoplay = AUTOPLAY_PAUSED;
    } else if (find_move(play, ' ', &from, &to)) {
        play->autoplay = AUTOPLAY_RUNNING;
        play->next_move_at = screen_clock();
    }
    if (play->autoplay != AUTOPLAY_RUNNING || play->speed > 0)
        return;
    play->speed = USUAL_SPEED;
    while (play->speed < TOP_SPEED &&
           play->state->to_go > (uint64_t)play->speed * LONGEST_AUTOPLAY_SECONDS)
        play->speed *= 2;
}

void advice_change_speed(struct puzzle_session *play, bool faster)
{
    int speed = play->speed > 0 ? play->speed : USUAL_SPEED;
    play->speed = clamp(faster ? speed * 2 : speed / 2, 1, TOP_SPEED);
    if (play->autoplay != AUTOPLAY_RUNNING)
        frame_say(INK_PLAIN, "Auto-solve will play %d move%s a second.", play->speed,
                  plural((uint64_t)play->speed));
}

void advice_autoplay(struct puzzle_session *play)
{
    double now = screen_clock();
    if (play->autoplay != AUTOPLAY_RUNNING || now < play->next_move_at)
        return;
    play->next_move_at = fmax(play->next_move_at, now - longest_lag);
    while (play->autoplay == AUTOPLAY_RUNNING && play->next_move_at <= now &&
           screen_clock() < now + longest_lag) {
        if (!play_move(play, KEY_NONE))
            play->autoplay = AUTOPLAY_PAUSED;
        play->next_move_at += 1.0 / play->speed;
    }
    puzzle_notice_moves(play);
}

void advice_assess(struct puzzle_session *play)
{
    struct running_search search = search_for(play, "Reviewing your moves", KEY_NONE);
    fifteen_limits limits = limits_for(&search);
    fifteen_status status = fifteen_game_assess(play->game, &limits);
    after_search(play, status);
    if (status != FIFTEEN_CANCELLED)
        play->wants_assessment = false;
    else if (screen_peek().key != KEY_NONE)
        puzzle_handle_event(play, frame_translate(screen_wait(0)));
}
