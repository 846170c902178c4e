/* What each key and click does to a sliding puzzle. */
#include "puzzle/sitting.h"

#include "frame.h"

static const struct {
    int keys[2];
    unsigned axis;
    bool forward;
} slide_keys[] = {
    {{KEY_LEFT, 'a'}, 0, false}, {{KEY_RIGHT, 'd'}, 0, true},  {{KEY_UP, 'w'}, 1, false},
    {{KEY_DOWN, 's'}, 1, true},  {{KEY_PPAGE, '['}, 2, false}, {{KEY_NPAGE, ']'}, 2, true},
    {{'{', '{'}, 3, false},      {{'}', '}'}, 3, true},
};

static const struct {
    int keys[2];
    int across;
    int down;
} scroll_keys[] = {
    {{KEY_SLEFT, 'j'}, -1, 0},
    {{KEY_SRIGHT, 'l'}, 1, 0},
    {{KEY_SR, 'i'}, 0, -1},
    {{KEY_SF, 'k'}, 0, 1},
};

/* A stray key must not spoil a win, so the tiles stay put until the player undoes a move. */
static bool may_move(struct sitting *sitting)
{
    sitting->autoplay = AUTOPLAY_OFF;
    return !sitting->state->solved;
}

static void after_turn(struct sitting *sitting, fifteen_status status)
{
    if (status == FIFTEEN_OK)
        sitting_notice_moves(sitting);
    else
        frame_say_error(fifteen_context_error(sitting->session.app->context));
}

static bool handle_slide(struct sitting *sitting, int key)
{
    for (size_t i = 0; i < COUNT(slide_keys); i++) {
        if (key != slide_keys[i].keys[0] && key != slide_keys[i].keys[1])
            continue;
        if (may_move(sitting))
            after_turn(sitting, fifteen_game_slide(sitting->game, slide_keys[i].axis,
                                                   slide_keys[i].forward));
        return true;
    }
    return false;
}

static bool handle_scroll(struct sitting *sitting, int key)
{
    struct geometry *geometry = &sitting->view.geometry;
    for (size_t i = 0; i < COUNT(scroll_keys); i++) {
        if (key != scroll_keys[i].keys[0] && key != scroll_keys[i].keys[1])
            continue;
        geometry_scroll(geometry, scroll_keys[i].across * most(1, geometry->window.width / 4),
                        scroll_keys[i].down * most(1, geometry->window.height / 4));
        sitting->follows_blank = false;
        return true;
    }
    return false;
}

/* Of several tiles alike, the first that can move does. */
static void push_tile(struct sitting *sitting, uint32_t tile)
{
    const uint32_t *tiles = fifteen_board_tiles(sitting->state->board);
    bool exists = false;
    for (uint32_t cell = 0; cell < sitting->view.geometry.cells; cell++) {
        exists |= tiles[cell] == tile;
        if (tiles[cell] == tile && fifteen_game_push(sitting->game, cell) == FIFTEEN_OK) {
            sitting_notice_moves(sitting);
            return;
        }
    }
    frame_say(INK_PLAIN, exists ? "Tile %u cannot slide." : "There is no tile %u.", tile);
}

/* A number is played as soon as no further digit could make it another tile's. */
static bool handle_number(struct sitting *sitting, int key)
{
    uint32_t number = sitting->typed;
    sitting->typed = 0;
    if (key >= '0' && key <= '9')
        number = 10 * number + (uint32_t)(key - '0');
    else if (key == KEY_BACKSPACE && number > 0)
        number /= 10;
    else if (key != KEY_ENTER && (key != ' ' || number == 0))
        return false;
    if (number == 0 || !may_move(sitting))
        return true;
    if (key == KEY_ENTER || key == ' ' || 10 * number > sitting->view.largest_tile)
        push_tile(sitting, number);
    else
        sitting->typed = number;
    return true;
}

static void handle_click(struct sitting *sitting, struct event click)
{
    uint32_t cell;
    if (!geometry_find(&sitting->view.geometry, click.x, click.y, &cell) || !may_move(sitting))
        return;
    if (!fifteen_game_choose_blank(sitting->game, cell))
        after_turn(sitting, fifteen_game_push(sitting->game, cell));
}

static void choose_next_blank(struct sitting *sitting)
{
    uint32_t cells = sitting->view.geometry.cells;
    for (uint32_t step = 1; step <= cells; step++)
        if (fifteen_game_choose_blank(sitting->game, (sitting->state->blank + step) % cells))
            break;
    sitting->follows_blank = true;
}

/* Undoes or redoes one turn, or all of them. */
static void travel(struct sitting *sitting, bool (*turn)(fifteen_game *), bool all_the_way)
{
    if (sitting->autoplay == AUTOPLAY_RUNNING)
        sitting->autoplay = AUTOPLAY_PAUSED;
    if (!turn(sitting->game)) {
        frame_say(INK_PLAIN, "There is nothing to %s.",
                  turn == fifteen_game_undo ? "undo" : "redo");
        return;
    }
    while (all_the_way && turn(sitting->game))
        continue;
    sitting_notice_moves(sitting);
}

/* The timer stands still while the board is hidden. */
static void open_dialog(struct sitting *sitting, int key)
{
    if (key == 'n')
        menu_new_game(sitting);
    else
        menu_help(sitting);
    sitting->ticked_at = sitting->next_move_at = screen_clock();
}

static void handle_command(struct sitting *sitting, int key)
{
    switch (key) {
    case 'u':
    case 'z':
    case KEY_BACKSPACE:
    case KEY_HOME:
        travel(sitting, fifteen_game_undo, key == KEY_HOME);
        break;
    case 'r':
    case 'y':
    case KEY_END:
        travel(sitting, fifteen_game_redo, key == KEY_END);
        break;
    case 'h':
        advice_hint(sitting);
        break;
    case ' ':
        advice_toggle_autoplay(sitting);
        break;
    case '.':
        advice_step(sitting);
        break;
    case '+':
    case '=':
    case '-':
        advice_change_speed(sitting, key != '-');
        break;
    case '\t':
        choose_next_blank(sitting);
        break;
    case KEY_ESCAPE:
        sitting->autoplay = AUTOPLAY_OFF;
        sitting->wants_assessment = false;
        break;
    case 'n':
    case '?':
    case KEY_F(1):
        open_dialog(sitting, key);
        break;
    case 'q':
        sitting->session.has_quit = true;
        break;
    default:
        break;
    }
}

void controls_handle(struct sitting *sitting, struct event event)
{
    struct view *view = &sitting->view;
    if (event.key == KEY_RESIZE || handle_scroll(sitting, event.key))
        return;
    frame_clear_message();
    view->hinted = NO_CELL;
    bool showed_goal = view->shows_goal;
    view->shows_goal = event.key == 'g' && !showed_goal;
    if (handle_number(sitting, event.key) || handle_slide(sitting, event.key))
        return;
    if (event.key != KEY_MOUSE)
        handle_command(sitting, event.key);
    else if (!showed_goal)
        handle_click(sitting, event);
}
