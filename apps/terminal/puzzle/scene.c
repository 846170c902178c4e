/* The whole screen of a sliding puzzle, arranged for the size of the terminal. */
#include "puzzle/sitting.h"

#include "frame.h"
#include "play.h"
#include "units.h"

enum { MAX_KEYS = 16, PANEL_GAP = 3, PANEL_LINES = 10, COLUMNS_FOR_PANEL = 56 };

static void list_keys(const struct sitting *sitting, struct key_help *key)
{
    const struct geometry *geometry = &sitting->view.geometry;
    if (sitting->state->solved) {
        *key++ = (struct key_help){"n", "new game", 'n'};
        *key++ = (struct key_help){"u", "undo", 'u'};
        *key = (struct key_help){"Home", "back to the start", KEY_HOME};
        return;
    }
    if (sitting->autoplay != AUTOPLAY_OFF) {
        bool is_running = sitting->autoplay == AUTOPLAY_RUNNING;
        *key++ = (struct key_help){"Space", is_running ? "pause" : "go on", ' '};
        *key++ = (struct key_help){".", "step", '.'};
        *key++ = (struct key_help){"u", "step back", 'u'};
        *key++ = (struct key_help){"+", "faster", '+'};
        *key++ = (struct key_help){"-", "slower", '-'};
        *key = (struct key_help){"Esc", "take over", KEY_ESCAPE};
        return;
    }
    *key++ = (struct key_help){paint_has_unicode() ? "←↑↓→ wasd" : "Arrows wasd", "slide", 0};
    if (geometry->layer_width > 0)
        *key++ = (struct key_help){"[ ]", "layer", 0};
    if (!geometry->drawing->is_lattice)
        *key++ = (struct key_help){"1-9", "tile by number", 0};
    if (sitting->view.blanks > 1)
        *key++ = (struct key_help){"Tab", "blank", '\t'};
    *key++ = (struct key_help){"u", "undo", 'u'};
    *key++ = (struct key_help){"r", "redo", 'r'};
    *key++ = (struct key_help){"h", "hint", 'h'};
    *key++ = (struct key_help){"Space", "auto-solve", ' '};
    *key++ = (struct key_help){".", "step", '.'};
    *key++ = (struct key_help){"n", "new game", 'n'};
    *key++ = (struct key_help){"g", "goal", 'g'};
    if (geometry->width > geometry->window.width || geometry->height > geometry->window.height)
        *key = (struct key_help){"ijkl", "scroll", 0};
}

/* What the message line says when nothing has just happened. */
static void describe_mode(const struct sitting *sitting, char *text, size_t size)
{
    const fifteen_game_state *state = sitting->state;
    if (sitting->typed > 0)
        snprintf(text, size, "Slide tile %u_ (Enter ends the number)", sitting->typed);
    else if (sitting->view.shows_goal)
        snprintf(text, size, "This is the goal. Press g to go back.");
    else if (sitting->autoplay == AUTOPLAY_RUNNING)
        snprintf(text, size, "Auto-solve · %s to go · %d a second", format_count(state->to_go).text,
                 sitting->speed);
    else if (sitting->autoplay == AUTOPLAY_PAUSED && state->to_go > 0)
        snprintf(text, size, "Paused · %s to go", format_count(state->to_go).text);
    else if (sitting->autoplay == AUTOPLAY_PAUSED)
        snprintf(text, size, "Paused");
}

static void paint_board(struct sitting *sitting, struct area window)
{
    geometry_fit(&sitting->view.geometry, window);
    geometry_scroll(&sitting->view.geometry, 0, 0);
    if (sitting->follows_blank)
        geometry_reveal(&sitting->view.geometry, sitting->state->blank);
    view_paint(&sitting->view);
}

/* The board and the panel are centred together. */
static void paint_side_by_side(struct sitting *sitting, struct area room, struct area window)
{
    const struct geometry *geometry = &sitting->view.geometry;
    window.width = least(window.width, geometry->width);
    window.x = (room.width - window.width - PANEL_GAP - PANEL_WIDTH + 1) / 2;
    paint_board(sitting, window);
    int height = most(geometry->height - 2, sitting->state->solved ? 18 : 14);
    int top = most(room.height > PANEL_LINES, (room.height - height) / 2);
    panel_paint(sitting, (struct area){window.x + window.width + PANEL_GAP, room.y + top,
                                       PANEL_WIDTH, room.height - top});
}

static void paint_room(struct sitting *sitting, struct area room)
{
    struct area beside = {1, room.y, room.width - PANEL_GAP - PANEL_WIDTH - 1, room.height};
    bool fits_beside = geometry_fit(&sitting->view.geometry, beside);
    bool has_room = room.width >= COLUMNS_FOR_PANEL && room.height >= PANEL_LINES;
    if (has_room && (fits_beside || sitting->state->solved)) {
        paint_side_by_side(sitting, room, beside);
    } else if (sitting->state->solved) {
        sitting->view.geometry.window = (struct area){0};
        panel_paint(sitting, (struct area){most(0, (room.width - PANEL_WIDTH) / 2), room.y,
                                           least(room.width, PANEL_WIDTH), room.height});
    } else {
        int figures = room.height > 3;
        if (figures > 0)
            panel_paint_line(sitting, room.y);
        paint_board(sitting,
                    (struct area){1, room.y + figures, room.width - 2, room.height - figures});
    }
}

void scene_paint(struct sitting *sitting)
{
    fifteen_level level = sitting->state->level;
    struct key_help keys[MAX_KEYS] = {0};
    char title[96];
    char mode[96] = "";
    snprintf(title, sizeof title, "%s · %s%s", fifteen_puzzle_label(sitting->view.puzzle),
             level == FIFTEEN_LEVEL_GIVEN ? "your board" : level_names[level],
             sitting->session.store.is_saved ? "" : " · not saved");
    list_keys(sitting, keys);
    describe_mode(sitting, mode, sizeof mode);
    paint_room(sitting, frame_begin(title, keys));
    frame_finish(mode);
}
