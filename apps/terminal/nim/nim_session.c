/* Nim in the terminal: its screen, which has a row of stones for each heap and beside it the heap
 * in binary, and then its dialogs, keys and main loop. */
#include "environment.h"
#include "play.h"
#include "screen.h"
#include "session.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

struct nim_session {
    struct session session;
    fifteen_nim_game *game;
    const fifteen_nim_game_state *state;

    /* The move being chosen. */
    int heap;
    int stones;
    bool is_typing; /* The next digit extends `stones`. */

    bool hides_columns;
    double reply_at; /* When the computer moves, if it is its turn. */

    /* Where the heaps were last painted. */
    struct area rows;
    int first_heap;
    int row_height;
    double stone_width; /* Less than 1 when a character stands for several. */
};

/* NAME_WIDTH is for a heap's name and size, as in "▸ A  12  ". */
enum { NAME_WIDTH = 9, LEAST_STONES_WIDTH = 6, COLUMNS_GAP = 4, WIDEST_STONE = 3 };
/* Lines above and below the heaps. */
enum { HEADING_LINES = 3, SUM_LINES = 4 };

static const char *player_name(const fifteen_nim_game_state *state, unsigned player)
{
    if (state->opponent == FIFTEEN_OPPONENT_HUMAN)
        return player == 0 ? "Player 1" : "Player 2";
    return player == 0 ? "You" : "The computer";
}

static void paint_status(const fifteen_nim_game_state *state, struct area room, int y)
{
    bool is_two_player = state->opponent == FIFTEEN_OPPONENT_HUMAN;
    char text[48];
    if (state->over && !is_two_player && state->winner == 0)
        snprintf(text, sizeof text, "You win! Game solved.");
    else if (state->over)
        snprintf(text, sizeof text, "%s wins.", player_name(state, state->winner));
    else if (is_two_player || state->to_move == 1)
        snprintf(text, sizeof text, "%s to move", player_name(state, state->to_move));
    else
        snprintf(text, sizeof text, "Your move");
    enum ink outcome = is_two_player || state->winner == 0 ? INK_GOOD : INK_WARNING;
    paint_centred(room, y, ink(state->over ? outcome : INK_STRONG), text);
}

static bool is_choosing(const struct nim_session *nim, int heap)
{
    return heap == nim->heap && !nim->state->over && !nim->state->computer_to_move;
}

/* Stones about to be taken are highlighted, and those just taken are shown as dots. */
static void paint_stones(const struct nim_session *nim, int heap, int y)
{
    const fifteen_nim_game_state *state = nim->state;
    int count = (int)state->heaps[heap];
    int kept = count - (is_choosing(nim, heap) ? nim->stones : 0);
    int traces = heap == (int)state->last_heap ? (int)state->last_taken : 0;
    bool is_bar = nim->stone_width < 1;
    for (int stone = count + traces; stone-- > 0;) {
        int x = nim->rows.x + NAME_WIDTH + (int)(stone * nim->stone_width);
        if (stone >= count)
            paint(x, y, ink(INK_FAINT), "·");
        else if (stone >= kept)
            paint(x, y, hue_ink(HUE_HINT, FACE_ON_SCREEN) | A_BOLD, is_bar ? "░" : "○");
        else
            paint(x, y, hue_ink(heap % HUE_COUNT, SHADE_ON_SCREEN), is_bar ? "█" : "●");
    }
}

static void paint_heap(const struct nim_session *nim, int heap, int y)
{
    bool is_chosen = is_choosing(nim, heap);
    int x = paint_format(nim->rows.x, y, ink(is_chosen ? INK_ACCENT : INK_FAINT), "%s %c ",
                         is_chosen ? "▸" : " ", 'A' + heap);
    paint_format(x, y, ink(INK_STRONG), "%3u", nim->state->heaps[heap]);
    paint_stones(nim, heap, y);
}

static int column_width(const fifteen_nim_game_state *state)
{
    return state->column_count > 7 ? 4 : 3;
}

/* Paints a number in binary. The ones in a column with an odd count are highlighted. */
static void paint_bits(const fifteen_nim_game_state *state, int x, int y, uint32_t number)
{
    for (unsigned column = state->column_count; column-- > 0;) {
        enum ink one = state->ones[column] % 2 ? INK_WARNING : INK_PLAIN;
        unsigned bit = number >> column & 1;
        x = paint_format(x, y, ink(bit ? one : INK_FAINT), "%*u", column_width(state), bit);
    }
}

static const char *verdict(const fifteen_nim_game_state *state)
{
    bool can_force = state->winner == state->to_move;
    if (state->over)
        return "";
    if (can_force == (state->nim_sum != 0))
        return can_force ? "Some column has an odd number of ones: the player to move can win"
                         : "Every column has an even number of ones: bad for the player to move";
    return can_force ? "An even number of single stones: the player to move can win"
                     : "An odd number of single stones: bad for the player to move";
}

static void paint_sum(const struct nim_session *nim, struct area room, int x)
{
    const fifteen_nim_game_state *state = nim->state;
    int y = nim->rows.y + nim->rows.height - (nim->row_height - 1);
    int end = x;
    for (unsigned column = state->column_count; column-- > 0;)
        end = paint_format(end, nim->rows.y - 1, ink(INK_FAINT) | A_UNDERLINE, "%*u",
                           column_width(state), 1U << column);
    paint_repeat(x, y, ink(INK_FAINT), "─", end - x);
    paint_format(x - 13, y + 1, ink(INK_FAINT), "nim-sum %3u =", state->nim_sum);
    paint_bits(state, x, y + 1, state->nim_sum);
    if (text_width(verdict(state)) <= room.width)
        paint_centred(room, y + 3, ink(INK_FAINT), verdict(state));
}

/* Places the rows. Returns the x of the binary columns, or 0 if they are not shown. */
static int arrange(struct nim_session *nim, struct area room)
{
    const fifteen_nim_game_state *state = nim->state;
    int heaps = (int)state->heap_count;
    int largest = 1;
    for (int heap = 0; heap < heaps; heap++)
        largest = most(largest, (int)state->start[heap]);
    int columns = COLUMNS_GAP + (int)state->column_count * column_width(state);
    bool has_columns = !nim->hides_columns && room.height >= 5 &&
                       room.width >= NAME_WIDTH + LEAST_STONES_WIDTH + columns + 2;
    columns = has_columns ? columns : 0;

    double share = (double)most(1, room.width - NAME_WIDTH - columns - 2) / largest;
    nim->stone_width = share < 1 ? share : fmin(floor(share), WIDEST_STONE);
    int width = NAME_WIDTH + (int)ceil(largest * nim->stone_width) + columns;

    bool is_roomy = room.height >= HEADING_LINES + heaps + SUM_LINES;
    int above = is_roomy ? HEADING_LINES : (room.height > 1) + has_columns;
    int below = (is_roomy ? SUM_LINES : 2) * has_columns;
    nim->row_height = room.height >= above + 2 * heaps + below + 1 ? 2 : 1;
    int shown = clamp(room.height - above - below, 1, heaps);
    nim->first_heap =
        clamp(clamp(nim->first_heap, nim->heap - shown + 1, nim->heap), 0, heaps - shown);
    int height = shown * nim->row_height;
    nim->rows = (struct area){most(0, (room.width - width) / 2),
                              room.y + above + most(0, (room.height - above - height - below) / 2),
                              width, height};
    if (above > 0)
        paint_status(state, room, nim->rows.y - above);
    return has_columns ? nim->rows.x + width - columns + COLUMNS_GAP : 0;
}

static void describe_moves(const struct nim_session *nim, char *text, size_t size)
{
    const fifteen_nim_game_state *state = nim->state;
    int length = 0;
    if (state->turns > 0)
        length =
            snprintf(text, size, "%s took %u from %c. ", player_name(state, 1 - state->to_move),
                     state->last_taken, 'A' + (int)state->last_heap);
    if (is_choosing(nim, nim->heap))
        snprintf(text + length, size - (size_t)length, "Enter takes %d from %c.", nim->stones,
                 'A' + nim->heap);
}

static void paint_screen(struct nim_session *nim)
{
    static const struct key_help keys[] = {
        {"↑↓", "heap", 0},      {"←→", "how many", 0}, {"Enter", "take", KEY_ENTER},
        {"u", "undo", 'u'},     {"r", "redo", 'r'},    {"h", "hint", 'h'},
        {"n", "new game", 'n'}, {"b", "binary", 'b'},  {NULL, NULL, 0},
    };
    static const struct key_help last_keys[] = {
        {"n", "new game", 'n'}, {"u", "undo", 'u'}, {NULL, NULL, 0}};
    const fifteen_nim_game_state *state = nim->state;
    char title[96];
    char moves[96] = "";
    snprintf(title, sizeof title, "Nim · %s the last stone · %s opponent%s",
             state->misere ? "misère: avoid" : "take", opponent_names[state->opponent],
             nim->session.store.is_saved ? "" : " · not saved");
    struct area room = frame_begin(title, state->over ? last_keys : keys);
    paint_clip(room);
    int columns_x = arrange(nim, room);
    for (int y = 0; y < nim->rows.height; y += nim->row_height) {
        int heap = nim->first_heap + y / nim->row_height;
        paint_heap(nim, heap, nim->rows.y + y);
        if (columns_x > 0)
            paint_bits(state, columns_x, nim->rows.y + y, state->heaps[heap]);
    }
    if (columns_x > 0)
        paint_sum(nim, room, columns_x);
    describe_moves(nim, moves, sizeof moves);
    frame_finish(moves);
}

/* Returns whether there is a stone at that place on the screen. If so, stores the move that takes
 * it and those to its right. */
static bool find_stone(const struct nim_session *nim, int x, int y, int *heap, int *stones)
{
    int across = x - nim->rows.x - NAME_WIDTH;
    if (!area_holds(nim->rows, x, y) || across < 0 || (y - nim->rows.y) % nim->row_height)
        return false;
    int found = nim->first_heap + (y - nim->rows.y) / nim->row_height;
    int kept = (int)(across / nim->stone_width);
    if (kept >= (int)nim->state->heaps[found])
        return false;
    *heap = found;
    *stones = (int)nim->state->heaps[found] - kept;
    return true;
}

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

static void ask_new_game(struct nim_session *nim)
{
    static const char *const rules[] = {"normal: take the last stone",
                                        "misère: avoid the last stone", NULL};
    static const char *const starters[] = {"you", "your opponent", NULL};
    const fifteen_nim_game_state *state = nim->state;
    fifteen_context *context = nim->session.app->context;
    char same[64] = "";
    for (size_t heap = 0, length = 0; heap < state->heap_count && length < sizeof same; heap++)
        length += (size_t)snprintf(same + length, sizeof same - length, "%s%u", heap > 0 ? " " : "",
                                   state->start[heap]);
    const char *const heaps[] = {"random", same, NULL};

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
            start_game(nim, game);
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
        {"n", "New game: the heaps, rules, opponent and who starts", 0},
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
               (key == KEY_MOUSE && find_stone(nim, event.x, event.y, &nim->heap, &nim->stones))) {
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
    else if (key == '?' || key == KEY_F(1))
        show_help(nim);
    else if (key == 'q')
        nim->session.has_quit = true;
}

static void save_changes(struct nim_session *nim)
{
    if (!nim->session.has_changed)
        return;
    char *text;
    fifteen_status status = fifteen_nim_game_save(nim->game, &text);
    store_save(&nim->session.store, status, text);
    nim->session.has_changed = false;
}

/* Starts the saved game or, if that is over, another like it. Frees the text. */
static void resume_game(struct nim_session *nim, char *text)
{
    const struct app *app = nim->session.app;
    fifteen_nim_game *game;
    app_require(app, fifteen_nim_game_load(app->context, text, &game));
    free(text);
    start_game(nim, game);
    if (!nim->state->over) {
        frame_say(INK_ACCENT, "Resumed your game. Press n for a new one.");
        return;
    }
    fifteen_nim_game_options options = options_like(nim->state, NULL);
    app_require(app, fifteen_nim_game_create(app->context, &options, &game));
    start_game(nim, game);
}

void play_nim(struct app *app, fifteen_nim_game *game, bool resume)
{
    struct nim_session nim = {0};
    char *text = session_begin(&nim.session, app, &nim_kind, resume);
    start_game(&nim, game);
    if (text)
        resume_game(&nim, text);

    while (!session_is_over(&nim.session)) {
        if (nim.state->computer_to_move && screen_clock() >= nim.reply_at)
            reply(&nim);
        save_changes(&nim);
        paint_screen(&nim);
        struct event event =
            screen_wait(nim.state->computer_to_move ? nim.reply_at - screen_clock() : 1);
        if (event.key != KEY_NONE && event.key != KEY_RESIZE)
            handle(&nim, frame_translate(event));
    }
    save_changes(&nim);
    session_end(&nim.session, nim.state->over ? NULL : "fifteen play nim");
    fifteen_nim_game_free(nim.game);
}
