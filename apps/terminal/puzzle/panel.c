#include "puzzle/sitting.h"

#include "boards.h"
#include "units.h"

#include <inttypes.h>

enum { LABEL_WIDTH = 9, COLUMN_WIDTH = 9, MAX_LISTED = 12 };

/* Lines are added from the top. In a short panel, the blank ones are left out. */
struct sheet {
    struct area area;
    int y;
};

static void skip_line(struct sheet *sheet)
{
    sheet->y += sheet->area.height >= 14;
}

static void add_text(struct sheet *sheet, enum ink style, const char *text)
{
    struct area rest = {sheet->area.x, sheet->y, sheet->area.width, sheet->area.height};
    sheet->y += paint_wrapped(rest, ink(style), text);
}

static void add_row(struct sheet *sheet, const char *label, const char *figure, enum ink style,
                    const char *aside)
{
    int x = sheet->area.x + LABEL_WIDTH;
    paint(sheet->area.x, sheet->y, ink(INK_FAINT), label);
    int end = paint(x, sheet->y, ink(style), figure);
    paint(most(x + COLUMN_WIDTH, end + 1), sheet->y++, ink(INK_FAINT), aside);
}

/* 1:05, 1:05.3 or 2:01:05 */
static struct figure format_clock(double seconds, bool with_tenths)
{
    struct figure figure;
    uint64_t tenths = (uint64_t)(seconds * 10);
    unsigned hours = (unsigned)(tenths / 36000);
    unsigned minutes = (unsigned)(tenths / 600 % 60);
    unsigned whole = (unsigned)(tenths / 10 % 60);
    if (hours > 0)
        snprintf(figure.text, sizeof figure.text, "%u:%02u:%02u", hours, minutes, whole);
    else if (with_tenths)
        snprintf(figure.text, sizeof figure.text, "%u:%02u.%u", minutes, whole,
                 (unsigned)(tenths % 10));
    else
        snprintf(figure.text, sizeof figure.text, "%u:%02u", minutes, whole);
    return figure;
}

static void add_score(struct sheet *sheet, const struct sitting *sitting, const char *label,
                      struct figure figure, struct figure best, bool is_less)
{
    bool has_best = sitting->bests.wins > 0;
    bool is_record = has_best && is_less && sitting->is_counted && sitting->state->solved;
    char aside[48];
    snprintf(aside, sizeof aside, "%s%s", is_record ? "was " : "", has_best ? best.text : "");
    add_row(sheet, label, figure.text, is_record ? INK_GOOD : INK_STRONG, aside);
}

static void add_scores(struct sheet *sheet, const struct sitting *sitting)
{
    const fifteen_game_state *state = sitting->state;
    const fifteen_bests *bests = &sitting->bests;
    if (bests->wins > 0)
        add_row(sheet, "", "", INK_PLAIN, "Your best");
    add_score(sheet, sitting, "Moves", format_count(state->moves), format_count(bests->moves),
              state->moves < bests->moves);
    add_score(sheet, sitting, "Pushes", format_count(state->pushes), format_count(bests->pushes),
              state->pushes < bests->pushes);
    add_score(sheet, sitting, "Time", format_clock(state->seconds, state->solved),
              format_clock(bests->seconds, true), state->seconds < bests->seconds);
}

static void add_progress(struct sheet *sheet, const struct view *view)
{
    const uint32_t *goal = fifteen_board_tiles(view->state->goal);
    int tiles = (int)(view->geometry.cells - view->blanks);
    int home = 0;
    for (uint32_t cell = 0; cell < view->geometry.cells; cell++)
        home += goal[cell] != 0 && goal[cell] == view->tiles[cell];
    char text[32];
    snprintf(text, sizeof text, "%d of %d", home, tiles);
    add_row(sheet, "At home", text, INK_PLAIN, "");
    int length = sheet->area.width - 3;
    int filled = home * length / most(tiles, 1);
    int x = paint_repeat(sheet->area.x, sheet->y, ink(INK_GOOD), paint_has_unicode() ? "━" : "=",
                         filled);
    paint_repeat(x, sheet->y++, ink(INK_FAINT), "─", length - filled);
}

/* On a crowded graph, the lines alone can be hard to follow. */
static void add_movable(struct sheet *sheet, const struct view *view)
{
    const fifteen_drawing *drawing = view->geometry.drawing;
    char text[MAX_LISTED * sizeof(struct tile_name) + sizeof "..."] = "";
    size_t length = 0;
    for (size_t end = 0, listed = 0; end < 2 * drawing->line_count && listed <= MAX_LISTED; end++) {
        uint32_t tile = view->tiles[drawing->lines[end]];
        if (tile != 0 && view->tiles[drawing->lines[end ^ 1]] == 0)
            length +=
                (size_t)sprintf(text + length, "%s ",
                                listed++ < MAX_LISTED ? tile_name(view->puzzle, tile).text : "...");
    }
    add_text(sheet, INK_FAINT, "Can slide");
    add_text(sheet, INK_STRONG, text);
}

static void add_losses(struct sheet *sheet, const fifteen_game *game)
{
    const fifteen_game_state *state = fifteen_game_view(game);
    if (state->loss_count == 0 && state->moves > state->best_known)
        add_text(sheet, INK_FAINT, "No one stretch was wasted: the shorter way is another route.");
    if (state->loss_count > 0)
        add_text(sheet, INK_STRONG, "Where moves were lost");
    for (size_t i = 0; i < state->loss_count; i++) {
        const fifteen_loss *loss = fifteen_game_loss(game, i);
        char moves[64];
        snprintf(moves, sizeof moves, "moves %" PRIu64 "-%" PRIu64, loss->first + 1,
                 loss->first + loss->length);
        int x = paint_format(sheet->area.x, sheet->y, ink(INK_PLAIN), "%-17s ", moves);
        paint_format(x, sheet->y++, ink(INK_WARNING), "%" PRIu64 " lost",
                     loss->length - loss->shorter);
    }
}

static void add_assessment(struct sheet *sheet, const fifteen_game *game)
{
    const fifteen_game_state *state = fifteen_game_view(game);
    bool is_shortest = state->best_known == state->lower_bound;
    char text[96];
    snprintf(text, sizeof text, "Best known: %s move%s", format_count(state->best_known).text,
             plural(state->best_known));
    add_text(sheet, INK_STRONG, text);
    if (is_shortest)
        snprintf(text, sizeof text, "None is shorter.");
    else
        snprintf(text, sizeof text, "None is under %s.", format_count(state->lower_bound).text);
    add_text(sheet, INK_FAINT, text);
    if (state->moves > state->best_known)
        snprintf(text, sizeof text, "You took %s more.",
                 format_count(state->moves - state->best_known).text);
    else
        snprintf(text, sizeof text, is_shortest ? "A perfect game." : "You matched it.");
    add_text(sheet, state->moves > state->best_known ? INK_PLAIN : INK_GOOD, text);
    skip_line(sheet);
    add_losses(sheet, game);
}

static void add_result(struct sheet *sheet, const struct sitting *sitting)
{
    const fifteen_game_state *state = sitting->state;
    const fifteen_bests *bests = &sitting->bests;
    add_text(sheet, INK_GOOD, state->assisted ? "Puzzle solved, with help" : "Puzzle solved!");
    if (sitting->is_counted && (bests->wins == 0 || state->moves < bests->moves ||
                                state->pushes < bests->pushes || state->seconds < bests->seconds))
        add_text(sheet, INK_GOOD, "A new personal best");
    skip_line(sheet);
    add_scores(sheet, sitting);
    skip_line(sheet);
    if (state->best_known > 0)
        add_assessment(sheet, sitting->game);
}

void panel_paint(const struct sitting *sitting, struct area area)
{
    struct sheet sheet = {area, area.y};
    paint_clip(area);
    if (sitting->state->solved) {
        add_result(&sheet, sitting);
        return;
    }
    add_scores(&sheet, sitting);
    skip_line(&sheet);
    add_progress(&sheet, &sitting->view);
    skip_line(&sheet);
    if (!sitting->view.geometry.drawing->is_lattice) {
        add_movable(&sheet, &sitting->view);
        skip_line(&sheet);
    }
    if (sitting->bests.wins > 0)
        add_row(&sheet, "Wins", format_count(sitting->bests.wins).text, INK_PLAIN, "");
    if (sitting->state->assisted)
        add_text(&sheet, INK_FAINT, "With help: no record");
}

void panel_paint_line(const struct sitting *sitting, int y)
{
    const fifteen_game_state *state = sitting->state;
    const struct {
        const char *labels[2];
        struct figure figure;
    } items[] = {
        {{"Moves ", "M"}, format_count(state->moves)},
        {{"  Pushes ", " P"}, format_count(state->pushes)},
        {{"  Time ", " "}, format_clock(state->seconds, false)},
    };
    int x = 1;
    for (size_t i = 0; i < COUNT(items); i++) {
        x = paint(x, y, ink(INK_FAINT), items[i].labels[COLS < 36]);
        x = paint(x, y, ink(INK_STRONG), items[i].figure.text);
    }
}
