/* Runs a game of Nim: its dialogs, what each key and click does, and the main loop. */
#include "nim/nim_session.h"

#include "environment.h"
#include "play.h"
#include "units.h"

#include <limits.h>
#include <stdlib.h>

/* The computer waits this long, so that players see their own move before the reply. */
static const double reply_seconds = 0.45;

/* Selects the next heap that has stones, starting `step` heaps away. */
static void choose_heap(struct nim_session *nim, int step)
{
    int count = (int)nim->state->heap_count;
    nim->heap = (nim->heap + count + step) % count;
    while (!nim->state->over && nim->state->heaps[nim->heap] == 0)
        nim->heap = (nim->heap + count + (step < 0 ? -1 : 1)) % count;
    nim->stones = 1;
}

static void choose_stones(struct nim_session *nim, int stones)
{
    nim->stones = clamp(stones, 1, (int)nim->state->heaps[nim->heap]);
}

static void notice_turn(struct nim_session *nim)
{
    nim->session.has_changed = true;
    nim->reply_at = screen_clock() + reply_seconds;
    choose_heap(nim, 0);
}

/* Replaces the game. The session owns the new one. */
static void start_game(struct nim_session *nim, fifteen_nim_game *game)
{
    fifteen_nim_game_free(nim->game);
    nim->game = game;
    session_set_game(&nim->session, game);
    nim->state = fifteen_nim_game_view(game);
    nim->heap = 0;
    notice_turn(nim);
}

const char *const opponent_names[] = {"perfect", "fallible", "human", NULL};

enum { FIELD_HEAPS, FIELD_RULES, FIELD_OPPONENT, FIELD_FIRST, FIELD_COUNT };

/* The options for another game by the same rules. `heaps` is NULL for random ones. */
static fifteen_nim_game_options options_like(const fifteen_nim_game_state *state, const char *heaps)
{
    return (fifteen_nim_game_options){
        .struct_size = sizeof(fifteen_nim_game_options),
        .heaps = heaps,
        .misere = state->misere,
        .opponent = state->opponent,
        .opponent_starts = state->opponent_starts,
        .seed = random_seed(),
    };
}

static void deal_another(struct nim_session *nim)
{
    const struct app *app = nim->session.app;
    fifteen_nim_game_options options = options_like(nim->state, NULL);
    fifteen_nim_game *game;
    app_require(app, fifteen_nim_game_create(app->context, &options, &game));
    start_game(nim, game);
}

/* Starts the saved game or, if that is over, another like it. Frees the text. */
static void resume_game(struct nim_session *nim, char *text)
{
    const struct app *app = nim->session.app;
    fifteen_nim_game *game;
    app_require(app, fifteen_nim_game_load(app->context, text, &game));
    free(text);
    start_game(nim, game);
    if (nim->state->over)
        deal_another(nim);
}

static void choose_game(struct nim_session *nim)
{
    char *text = NULL;
    enum game_choice choice =
        session_choose_game(&nim->session, nim->state->can_undo && !nim->state->over, &text);
    if (choice == CHOICE_RESUME)
        resume_game(nim, text);
    else if (choice == CHOICE_DEAL_ANEW)
        deal_another(nim);
}

struct heaps_text {
    char text[64];
};

static struct heaps_text starting_heaps(const fifteen_nim_game_state *state)
{
    struct heaps_text heaps = {""};
    size_t size = sizeof heaps.text;
    for (size_t heap = 0, length = 0; heap < state->heap_count && length < size; heap++)
        length += (size_t)snprintf(heaps.text + length, size - length, "%s%u", heap > 0 ? " " : "",
                                   state->start[heap]);
    return heaps;
}

static void ask_new_game(struct nim_session *nim)
{
    static const char *const rules[] = {"normal: take the last stone",
                                        "misère: avoid the last stone", NULL};
    static const char *const starters[] = {"you", "your opponent", NULL};
    const fifteen_nim_game_state *state = nim->state;
    fifteen_context *context = nim->session.app->context;
    struct heaps_text same = starting_heaps(state);
    const char *const heaps[] = {"random", same.text, NULL};

    struct form_field fields[FIELD_COUNT] = {
        [FIELD_HEAPS] = {"Heaps", heaps, 0, "You can type the heaps, such as 1 3 5 7.", ""},
        [FIELD_RULES] = {"Rules", rules, state->misere, NULL, ""},
        [FIELD_OPPONENT] = {"Opponent", opponent_names, (int)state->opponent, NULL, ""},
        [FIELD_FIRST] = {"First move", starters, state->opponent_starts, NULL, ""},
    };
    struct input_form form = {.title = "New game of Nim", .fields = fields, .count = FIELD_COUNT};
    while (dialog_form(&form)) {
        const char *chosen = field_value(&fields[FIELD_HEAPS]);
        fifteen_nim_game_options options = options_like(state, chosen == heaps[0] ? NULL : chosen);
        options.misere = fields[FIELD_RULES].chosen;
        options.opponent = (fifteen_opponent)fields[FIELD_OPPONENT].chosen;
        options.opponent_starts = fields[FIELD_FIRST].chosen;
        fifteen_nim_game *game;
        if (fifteen_nim_game_create(context, &options, &game) == FIFTEEN_OK) {
            if (session_make_way(&nim->session, state->over, state->can_undo))
                start_game(nim, game);
            else
                fifteen_nim_game_free(game);
            return;
        }
        form.error = fifteen_context_error(context);
    }
}

static void show_help(const struct nim_session *nim)
{
    static const struct key_help keys[] = {
        {"↑ ↓, w s", "Choose a heap", 0},
        {"← →, a d", "Take more stones, or fewer; or type how many", 0},
        {"Enter, Space", "Take them", 0},
        {"Click", "Take that stone, and those to its right", 0},
        {"u r", "Undo and redo", 0},
        {"h", "Hint", 0},
        {"b", "Hide or show the binary columns", 0},
        {"n", "New game, with any heaps and rules; this one is kept", 0},
        {"o", "Your unfinished games, to resume or delete", 0},
        {"q", "Quit. 'fifteen play nim' resumes the game", 0},
        {NULL, NULL, 0},
    };
    dialog_help(nim->state->misere
                    ? "Take any number of stones from one heap. Whoever takes the last stone "
                      "loses. The columns show the heaps in binary. Leave an even number of ones "
                      "in every column, until your move would leave only single stones: then leave "
                      "an odd number of them."
                    : "Take any number of stones from one heap. Whoever takes the last stone wins. "
                      "The columns show the heaps in binary. If each of your moves leaves an even "
                      "number of ones in every column, which makes the nim-sum 0, you win.",
                keys);
}

static fifteen_status save_game(const void *game, char **text)
{
    return fifteen_nim_game_save(game, text);
}

static fifteen_status summarise(fifteen_context *context, const char *text,
                                struct game_summary *summary)
{
    fifteen_nim_game *game;
    fifteen_status status = fifteen_nim_game_load(context, text, &game);
    if (status != FIFTEEN_OK)
        return status;
    const fifteen_nim_game_state *state = fifteen_nim_game_view(game);
    summary->is_finished = state->over;
    snprintf(summary->title, sizeof summary->title, "Nim %s%s", starting_heaps(state).text,
             state->misere ? ", misere" : "");
    snprintf(summary->progress, sizeof summary->progress, "%u move%s", state->turns,
             plural(state->turns));
    fifteen_nim_game_free(game);
    return FIFTEEN_OK;
}

const struct game_kind nim_kind = {"nim", "fifteen play nim", save_game, summarise};

static void take(struct nim_session *nim)
{
    if (nim->state->over)
        return;
    if (fifteen_nim_game_take(nim->game, (uint32_t)nim->heap, (uint32_t)nim->stones) == FIFTEEN_OK)
        notice_turn(nim);
    else
        frame_say_error(fifteen_context_error(nim->session.app->context));
}

static void reply(struct nim_session *nim)
{
    if (fifteen_nim_game_reply(nim->game) == FIFTEEN_OK)
        notice_turn(nim);
}

static void hint(struct nim_session *nim)
{
    uint32_t heap;
    uint32_t stones;
    if (nim->state->over)
        return;
    if (fifteen_nim_game_hint(nim->game, &heap, &stones) != FIFTEEN_OK) {
        frame_say(INK_ACCENT,
                  "Hint: no move wins against perfect play. Take few, and hope for a mistake.");
        return;
    }
    nim->heap = (int)heap;
    nim->stones = (int)stones;
    frame_say(INK_ACCENT, "Hint: take %u from heap %c. Enter plays it.", stones, 'A' + nim->heap);
}

static void undo_or_redo(struct nim_session *nim, bool (*turn)(fifteen_nim_game *))
{
    if (turn(nim->game))
        notice_turn(nim);
    else
        frame_say(INK_PLAIN, "There is nothing to %s.",
                  turn == fifteen_nim_game_undo ? "undo" : "redo");
}

/* Returns whether the key was one that chooses or makes a move. */
static bool handle_move(struct nim_session *nim, struct event event)
{
    int key = event.key;
    int typed = (nim->is_typing ? 10 * nim->stones : 0) + key - '0';
    nim->is_typing = false;
    if (key >= '0' && key <= '9') {
        choose_stones(nim, typed);
        nim->is_typing = nim->stones == typed;
    } else if (key == KEY_UP || key == 'w' || key == KEY_SR) {
        choose_heap(nim, -1);
    } else if (key == KEY_DOWN || key == 's' || key == KEY_SF || key == '\t') {
        choose_heap(nim, 1);
    } else if (key == KEY_LEFT || key == 'a' || key == KEY_HOME) {
        choose_stones(nim, key == KEY_HOME ? INT_MAX : nim->stones + 1);
    } else if (key == KEY_RIGHT || key == 'd' || key == KEY_END) {
        choose_stones(nim, key == KEY_END ? 1 : nim->stones - 1);
    } else if (key == KEY_ENTER || key == ' ' ||
               (key == KEY_MOUSE &&
                nim_find_stone(nim, event.x, event.y, &nim->heap, &nim->stones))) {
        take(nim);
    } else {
        return false;
    }
    return true;
}

static void handle(struct nim_session *nim, struct event event)
{
    int key = event.key;
    frame_clear_message();
    /* Any key but undo makes the computer reply at once. */
    if (nim->state->computer_to_move && key != 'u' && key != 'z' && key != KEY_BACKSPACE)
        reply(nim);
    if (handle_move(nim, event))
        return;
    if (nim->session.has_changed)
        session_save(&nim->session);
    if (key == 'u' || key == 'z' || key == KEY_BACKSPACE)
        undo_or_redo(nim, fifteen_nim_game_undo);
    else if (key == 'r' || key == 'y')
        undo_or_redo(nim, fifteen_nim_game_redo);
    else if (key == 'h')
        hint(nim);
    else if (key == 'b')
        nim->hides_columns = !nim->hides_columns;
    else if (key == 'n')
        ask_new_game(nim);
    else if (key == 'o')
        choose_game(nim);
    else if (key == '?' || key == KEY_F(1))
        show_help(nim);
    else if (key == 'q')
        nim->session.has_quit = true;
}

void play_nim(struct app *app, fifteen_nim_game *game, unsigned resume)
{
    struct nim_session nim = {0};
    char *text = session_begin(&nim.session, app, &nim_kind, resume);
    if (text) {
        fifteen_nim_game_free(game);
        resume_game(&nim, text);
    } else {
        start_game(&nim, game);
    }

    while (!session_is_over(&nim.session)) {
        if (nim.state->computer_to_move && screen_clock() >= nim.reply_at)
            reply(&nim);
        if (session_needs_saving(&nim.session))
            session_save(&nim.session);
        nim_paint(&nim);
        struct event event =
            screen_wait(nim.state->computer_to_move ? nim.reply_at - screen_clock() : 1);
        if (event.key != KEY_NONE && event.key != KEY_RESIZE)
            handle(&nim, frame_translate(event));
    }
    session_end(&nim.session, nim.state->over);
    fifteen_nim_game_free(nim.game);
}
