/* Paints a game of Nim: a row of stones for each heap, and beside it the heap in binary. */
#include "nim/nim_session.h"

#include "play.h"

#include <math.h>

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

void nim_paint(struct nim_session *nim)
{
    static const struct key_help keys[] = {
        {"↑↓", "heap", 0},      {"←→", "how many", 0}, {"Enter", "take", KEY_ENTER},
        {"u", "undo", 'u'},     {"r", "redo", 'r'},    {"h", "hint", 'h'},
        {"n", "new game", 'n'}, {"b", "binary", 'b'},  {"o", "other games", 'o'},
        {NULL, NULL, 0},
    };
    static const struct key_help last_keys[] = {
        {"n", "new game", 'n'}, {"o", "other games", 'o'}, {"u", "undo", 'u'}, {NULL, NULL, 0}};
    const fifteen_nim_game_state *state = nim->state;
    char title[96];
    char moves[96] = "";
    snprintf(title, sizeof title, "Nim · %s the last stone · %s opponent%s",
             state->misere ? "misère: avoid" : "take", opponent_names[state->opponent],
             nim->session.is_saved ? "" : " · not saved");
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

bool nim_find_stone(const struct nim_session *nim, int x, int y, int *heap, int *stones)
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
