/* The loop of a game of Nim, and what each key and click does to it. */
#include "nim/match.h"

#include "frame.h"
#include "play.h"

#include <limits.h>
#include <stdlib.h>

/* Long enough to see one's own move before the answer. */
static const double reply_seconds = 0.45;

static fifteen_status examine(fifteen_context *context, const char *text, enum progress *progress)
{
    fifteen_nim_game *game;
    fifteen_status status = fifteen_nim_game_load(context, text, &game);
    if (status != FIFTEEN_OK)
        return status;
    const fifteen_nim_game_state *state = fifteen_nim_game_view(game);
    *progress = state->can_undo || state->can_redo ? PROGRESS_SOME : PROGRESS_NONE;
    if (state->over)
        *progress = PROGRESS_FINISHED;
    fifteen_nim_game_free(game);
    return FIFTEEN_OK;
}

static const struct game_kind nim_kind = {"nim", 1, examine};

/* Goes to the next heap that has stones, starting `step` away. */
static void choose_heap(struct match *match, int step)
{
    int count = (int)match->state->heap_count;
    match->heap = (match->heap + count + step) % count;
    while (!match->state->over && match->state->heaps[match->heap] == 0)
        match->heap = (match->heap + count + (step < 0 ? -1 : 1)) % count;
    match->stones = 1;
}

static void choose_stones(struct match *match, int stones)
{
    match->stones = clamp(stones, 1, (int)match->state->heaps[match->heap]);
}

static void notice_turn(struct match *match)
{
    match->session.has_changed = true;
    match->reply_at = screen_clock() + reply_seconds;
    choose_heap(match, 0);
}

void match_start(struct match *match, fifteen_nim_game *game)
{
    fifteen_nim_game_free(match->game);
    match->game = game;
    match->state = fifteen_nim_game_view(game);
    match->heap = 0;
    notice_turn(match);
}

static void take(struct match *match)
{
    if (match->state->over)
        return;
    if (fifteen_nim_game_take(match->game, (uint32_t)match->heap, (uint32_t)match->stones) ==
        FIFTEEN_OK)
        notice_turn(match);
    else
        frame_say_error(fifteen_context_error(match->session.app->context));
}

static void reply(struct match *match)
{
    if (fifteen_nim_game_reply(match->game) == FIFTEEN_OK)
        notice_turn(match);
}

static void hint(struct match *match)
{
    uint32_t heap;
    uint32_t stones;
    if (match->state->over)
        return;
    if (fifteen_nim_game_hint(match->game, &heap, &stones) != FIFTEEN_OK) {
        frame_say(INK_ACCENT, "Hint: no move beats best play. Take little, and hope for a slip.");
        return;
    }
    match->heap = (int)heap;
    match->stones = (int)stones;
    frame_say(INK_ACCENT, "Hint: take %u from heap %c. Enter plays it.", stones, 'A' + match->heap);
}

static void travel(struct match *match, bool (*turn)(fifteen_nim_game *))
{
    if (turn(match->game))
        notice_turn(match);
    else
        frame_say(INK_PLAIN, "There is nothing to %s.",
                  turn == fifteen_nim_game_undo ? "undo" : "redo");
}

/* Gives whether the key was one that chooses or makes a move. */
static bool handle_move(struct match *match, struct event event)
{
    int key = event.key;
    int typed = (match->is_typing ? 10 * match->stones : 0) + key - '0';
    match->is_typing = false;
    if (key >= '0' && key <= '9') {
        choose_stones(match, typed);
        match->is_typing = match->stones == typed;
    } else if (key == KEY_UP || key == 'w' || key == KEY_SR) {
        choose_heap(match, -1);
    } else if (key == KEY_DOWN || key == 's' || key == KEY_SF || key == '\t') {
        choose_heap(match, 1);
    } else if (key == KEY_LEFT || key == 'a' || key == KEY_HOME) {
        choose_stones(match, key == KEY_HOME ? INT_MAX : match->stones + 1);
    } else if (key == KEY_RIGHT || key == 'd' || key == KEY_END) {
        choose_stones(match, key == KEY_END ? 1 : match->stones - 1);
    } else if (key == KEY_ENTER || key == ' ' ||
               (key == KEY_MOUSE &&
                table_find(match, event.x, event.y, &match->heap, &match->stones))) {
        take(match);
    } else {
        return false;
    }
    return true;
}

static void handle(struct match *match, struct event event)
{
    int key = event.key;
    frame_clear_message();
    /* A player who is ready need not wait, unless it is to take the move back. */
    if (match->state->computer_to_move && key != 'u' && key != 'z' && key != KEY_BACKSPACE)
        reply(match);
    if (handle_move(match, event))
        return;
    if (key == 'u' || key == 'z' || key == KEY_BACKSPACE)
        travel(match, fifteen_nim_game_undo);
    else if (key == 'r' || key == 'y')
        travel(match, fifteen_nim_game_redo);
    else if (key == 'h')
        hint(match);
    else if (key == 'b')
        match->hides_columns = !match->hides_columns;
    else if (key == 'n')
        setup_new_game(match);
    else if (key == '?' || key == KEY_F(1))
        setup_help(match);
    else if (key == 'q')
        match->session.has_quit = true;
}

static void save_changes(struct match *match)
{
    if (!match->session.has_changed)
        return;
    char *text;
    fifteen_status status = fifteen_nim_game_save(match->game, &text);
    store_save(&match->session.store, status, text);
    match->session.has_changed = false;
}

/* Starts the saved game or, if that is over, another like it. Frees the text. */
static void resume_game(struct match *match, char *text)
{
    const struct app *app = match->session.app;
    fifteen_nim_game *game;
    app_require(app, fifteen_nim_game_load(app->context, text, &game));
    free(text);
    match_start(match, game);
    if (!match->state->over) {
        frame_say(INK_ACCENT, "Resumed your game. Press n for a new one.");
        return;
    }
    fifteen_nim_game_options options = setup_options(match->state, NULL);
    app_require(app, fifteen_nim_game_create(app->context, &options, &game));
    match_start(match, game);
}

void play_nim(struct app *app, fifteen_nim_game *game, bool resume)
{
    struct match match = {0};
    char *text = session_begin(&match.session, app, &nim_kind, resume);
    match_start(&match, game);
    if (text)
        resume_game(&match, text);

    while (!session_is_over(&match.session)) {
        if (match.state->computer_to_move && screen_clock() >= match.reply_at)
            reply(&match);
        save_changes(&match);
        table_paint(&match);
        struct event event =
            screen_wait(match.state->computer_to_move ? match.reply_at - screen_clock() : 1);
        if (event.key != KEY_NONE && event.key != KEY_RESIZE)
            handle(&match, frame_translate(event));
    }
    save_changes(&match);
    session_end(&match.session, match.state->over ? NULL : "fifteen play nim");
    fifteen_nim_game_free(match.game);
}
