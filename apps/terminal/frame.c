/* Paints the title, messages and bar of keys around a game, and runs the dialogs. */
#include "screen.h"

#include <fifteen/context.h>

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum { MAX_BUTTONS = 24, MAX_WARNINGS = 64, MESSAGE_SIZE = 512, KEY_GAP = 2 };
/* The least height of the terminal at which each part is shown. */
enum { LINES_FOR_MESSAGE = 6, LINES_FOR_BAR = 7, LINES_FOR_TITLE = 9, LINES_FOR_TWO_BARS = 18 };

static struct {
    struct area area;
    int key;
} buttons[MAX_BUTTONS];
static size_t button_count;

static char message[MESSAGE_SIZE];
static enum ink message_ink;
static char warnings[MAX_WARNINGS][MESSAGE_SIZE];
static size_t warning_count;
static size_t warnings_read;

static int bar_lines(void)
{
    return (LINES >= LINES_FOR_BAR) + (LINES >= LINES_FOR_TWO_BARS);
}

static int key_width(const struct key_help *key)
{
    return text_width(key->label) + 1 + text_width(key->meaning);
}

static int paint_key(int x, int y, const struct key_help *key)
{
    if (key->key && button_count < MAX_BUTTONS) {
        buttons[button_count].area = (struct area){x, y, key_width(key), 1};
        buttons[button_count++].key = key->key;
    }
    x = paint(x, y, ink(INK_ACCENT), key->label);
    return paint(x + 1, y, ink(INK_FAINT), key->meaning) + KEY_GAP;
}

static void paint_bar(const struct key_help *keys)
{
    static const struct key_help help = {"?", "help", '?'};
    static const struct key_help quit = {"q", "quit", 'q'};
    int corner = most(0, COLS - 1 - key_width(&help) - KEY_GAP - key_width(&quit));
    int width = 1;
    for (const struct key_help *key = keys; key->label; key++)
        width += key_width(key) + KEY_GAP;
    for (int y = LINES - least(bar_lines(), 1 + (width > corner)); y < LINES; y++) {
        int end = y == LINES - 1 ? corner - KEY_GAP : COLS - 1;
        for (int x = 1; keys->label && x + key_width(keys) <= end; keys++)
            x = paint_key(x, y, keys);
    }
    if (bar_lines() > 0)
        paint_key(paint_key(corner, LINES - 1, &help), LINES - 1, &quit);
}

struct area frame_begin(const char *title, const struct key_help *keys)
{
    paint_begin();
    button_count = 0;
    int top = LINES >= LINES_FOR_TITLE;
    if (top > 0)
        paint(paint(1, 0, ink(INK_CHOSEN), " fifteen ") + 2, 0, ink(INK_STRONG), title);
    paint_bar(keys);
    return (struct area){0, top, COLS, LINES - top - bar_lines() - (LINES >= LINES_FOR_MESSAGE)};
}

/* Paints a message above line `below`. A long one grows upwards, over the game. Returns its first
 * line. */
static int paint_message(int below, enum ink style, const char *text)
{
    struct area area = {1, 0, COLS - 2, 0};
    area.height = least(paint_wrapped(area, A_NORMAL, text), below);
    area.y = below - area.height;
    for (int y = area.y; y < below; y++)
        paint_repeat(0, y, A_NORMAL, " ", COLS);
    paint_wrapped(area, ink(style), text);
    return area.y;
}

static void make_sentence(char sentence[MESSAGE_SIZE], const char *text)
{
    snprintf(sentence, MESSAGE_SIZE, "%.*s.", MESSAGE_SIZE - 2, text);
    sentence[0] = (char)toupper((unsigned char)sentence[0]);
}

void frame_finish(const char *otherwise)
{
    paint_clip(whole_screen());
    int below = LINES - bar_lines();
    for (size_t i = warning_count; i > warnings_read; i--) {
        char sentence[MESSAGE_SIZE];
        make_sentence(sentence, warnings[i - 1]);
        below = paint_message(below, INK_WARNING, sentence);
    }
    if (warnings_read == warning_count && *message)
        paint_message(below, message_ink, message);
    else if (warnings_read == warning_count && LINES >= LINES_FOR_MESSAGE &&
             text_width(otherwise) <= COLS - 2)
        paint_message(below, INK_PLAIN, otherwise);
    refresh();
}

struct event frame_translate(struct event event)
{
    for (size_t i = 0; event.key == KEY_MOUSE && i < button_count; i++)
        if (area_holds(buttons[i].area, event.x, event.y))
            event.key = buttons[i].key;
    return event;
}

void frame_say(enum ink style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    message_ink = style;
}

void frame_say_error(const char *error)
{
    make_sentence(message, error);
    message_ink = INK_PLAIN;
}

void frame_warn(const char *format, ...)
{
    if (warning_count == MAX_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    char warning[MESSAGE_SIZE];
    vsnprintf(warning, sizeof warning, format, arguments);
    va_end(arguments);
    fifteen_printable_copy(warnings[warning_count], MESSAGE_SIZE, warning);
    for (size_t i = 0; i < warning_count; i++)
        if (strcmp(warnings[i], warnings[warning_count]) == 0)
            return;
    warning_count++;
}

void frame_clear_message(void)
{
    message[0] = '\0';
    warnings_read = warning_count;
}

void frame_repeat_warnings(void)
{
    for (size_t i = 0; i < warning_count; i++)
        complain("%s", warnings[i]);
}

enum { HELP_WIDTH = 72, HELP_LABELS = 18, FORM_WIDTH = 56, FORM_LABELS = 12, FORM_NOTE_LINES = 3 };

/* Clears the screen, paints a box in the middle, and returns the area inside it. A small screen
 * gets no border. */
static struct area begin_box(const char *title, const char *footer, int width, int height)
{
    paint_begin();
    if (COLS < 40 || LINES < 12)
        return whole_screen();
    struct area box = {0, 0, least(width + 6, COLS), least(height + 4, LINES)};
    box.x = (COLS - box.width) / 2;
    box.y = (LINES - box.height) / 2;
    paint_outline(box, ink(INK_FAINT));
    paint_format(box.x + 2, box.y, ink(INK_ACCENT), " %s ", title);
    paint_format(box.x + 2, box.y + box.height - 1, ink(INK_FAINT), " %s ", footer);
    struct area inside = {box.x + 3, box.y + 2, box.width - 6, box.height - 4};
    paint_clip(inside);
    return inside;
}

/* Returns how many lines the help takes. */
static int paint_help(struct area area, const char *about, const struct key_help *keys)
{
    int line = paint_wrapped(area, ink(INK_PLAIN), about) + 1;
    bool is_narrow = area.width < 2 * HELP_LABELS;
    int indent = is_narrow ? 2 : HELP_LABELS;
    for (; keys->label; keys++) {
        if (area.height > 0)
            paint(area.x, area.y + line, ink(INK_ACCENT), keys->label);
        line += is_narrow;
        struct area rest = {area.x + indent, area.y + line, area.width - indent, area.height};
        line += paint_wrapped(rest, ink(INK_PLAIN), keys->meaning);
    }
    return line;
}

void dialog_help(const char *about, const struct key_help *keys)
{
    for (int first = 0; !screen_signal();) {
        int height = paint_help((struct area){0, 0, least(HELP_WIDTH, COLS - 6), 0}, about, keys);
        struct area inside = begin_box("Help",
                                       height + 4 > LINES ? "↑↓ scroll · any other key goes back"
                                                          : "Any key goes back",
                                       HELP_WIDTH, height);
        first = clamp(first, 0, height - inside.height);
        paint_help((struct area){inside.x, inside.y - first, inside.width, height}, about, keys);
        refresh();
        int key = screen_wait(1).key;
        if (key == KEY_UP || key == KEY_SR)
            first--;
        else if (key == KEY_DOWN || key == KEY_SF)
            first++;
        else if (key != KEY_NONE && key != KEY_RESIZE)
            return;
    }
}

const char *field_value(const struct form_field *field)
{
    return *field->typed ? field->typed : field->choices[field->chosen];
}

/* Returns the area that holds the fields, one to a line. An empty line and the button follow them.
 */
static struct area paint_form(const struct input_form *form)
{
    struct area inside = begin_box(form->title, "Arrows choose · Esc goes back", FORM_WIDTH,
                                   form->count + 3 + FORM_NOTE_LINES);
    for (int i = 0; i < form->count; i++) {
        const struct form_field *field = &form->fields[i];
        bool is_current = i == form->current;
        int y = inside.y + i;
        paint(inside.x, y, ink(is_current ? INK_STRONG : INK_PLAIN), field->label);
        int x = paint(inside.x + FORM_LABELS, y, ink(INK_FAINT), "◂ ");
        x = paint_format(x, y, ink(is_current ? INK_CHOSEN : INK_PLAIN), " %s%s ",
                         field_value(field), *field->typed && is_current ? "_" : "");
        paint(x, y, ink(INK_FAINT), " ▸");
    }
    int y = inside.y + form->count + 1;
    paint(paint(inside.x, y, ink(INK_ACCENT), "Enter") + 1, y, ink(INK_PLAIN), "starts the game");
    const char *note = form->error ? form->error : form->fields[form->current].prompt;
    paint_wrapped((struct area){inside.x, y + 2, inside.width, FORM_NOTE_LINES},
                  ink(form->error ? INK_WARNING : INK_FAINT), note ? note : "");
    refresh();
    return inside;
}

static void turn_field(struct form_field *field, int step)
{
    int count = 1;
    while (field->choices[count])
        count++;
    field->chosen = (field->chosen + count + step) % count;
    field->typed[0] = '\0';
}

static void edit_form(struct input_form *form, int key)
{
    struct form_field *field = &form->fields[form->current];
    size_t length = strlen(field->typed);
    form->error = NULL;
    if (key == KEY_UP || key == KEY_BTAB) {
        form->current = (form->current + form->count - 1) % form->count;
    } else if (key == KEY_DOWN || key == '\t') {
        form->current = (form->current + 1) % form->count;
    } else if (key == KEY_LEFT || key == KEY_RIGHT) {
        turn_field(field, key == KEY_LEFT ? -1 : 1);
    } else if (key == KEY_BACKSPACE && length > 0) {
        field->typed[length - 1] = '\0';
    } else if (field->prompt && key >= ' ' && key <= '~' && length + 1 < FIELD_TEXT_SIZE) {
        field->typed[length] = (char)key;
        field->typed[length + 1] = '\0';
    }
}

/* Selects the field under a click, and returns the key that the click stands for. */
static int click_form(struct input_form *form, struct area inside, struct event click)
{
    int row = click.y - inside.y;
    if (!area_holds(inside, click.x, click.y))
        return KEY_ESCAPE;
    if (row >= form->count)
        return row == form->count + 1 ? KEY_ENTER : KEY_NONE;
    form->current = row;
    return click.x <= inside.x + FORM_LABELS + 1 ? KEY_LEFT : KEY_RIGHT;
}

bool dialog_form(struct input_form *form)
{
    while (!screen_signal()) {
        struct area inside = paint_form(form);
        struct event event = screen_wait(1);
        int key = event.key == KEY_MOUSE ? click_form(form, inside, event) : event.key;
        if (key == KEY_ENTER || key == KEY_ESCAPE)
            return key == KEY_ENTER;
        if (key != KEY_NONE && key != KEY_RESIZE)
            edit_form(form, key);
    }
    return false;
}

/* Returns the area that holds the items from `first` on, one to a line. */
static struct area paint_menu(const struct menu *menu, int *first)
{
    int width = FORM_WIDTH;
    for (int i = 0; i < menu->count; i++)
        width = most(width, text_width(menu->items[i]));
    int note_lines = *menu->note ? 2 : 0;
    struct area rows =
        begin_box(menu->title, menu->footer, width, most(menu->count, 1) + note_lines);
    rows.height = most(rows.height - note_lines, 1);
    *first = clamp(clamp(*first, menu->current - rows.height + 1, menu->current), 0,
                   menu->count - rows.height);
    for (int i = *first; i < least(menu->count, *first + rows.height); i++)
        paint(rows.x, rows.y + i - *first, ink(i == menu->current ? INK_CHOSEN : INK_PLAIN),
              menu->items[i]);
    if (menu->count == 0)
        paint(rows.x, rows.y, ink(INK_PLAIN), menu->if_empty);
    paint(rows.x, rows.y + rows.height + 1, ink(INK_WARNING), menu->note);
    paint_clip(whole_screen());
    paint(rows.x, rows.y - 1, ink(INK_FAINT), *first > 0 ? "▴ more" : "");
    paint(rows.x, rows.y + rows.height, ink(INK_FAINT),
          *first + rows.height < menu->count ? "▾ more" : "");
    refresh();
    return rows;
}

/* How many items down the key goes. */
static int menu_step(const struct menu *menu, int key, int page)
{
    switch (key) {
    case KEY_UP:
    case KEY_SR:
        return -1;
    case KEY_DOWN:
    case KEY_SF:
        return 1;
    case KEY_PPAGE:
        return -page;
    case KEY_NPAGE:
        return page;
    case KEY_HOME:
        return -menu->count;
    case KEY_END:
        return menu->count;
    default:
        return 0;
    }
}

int dialog_menu(struct menu *menu)
{
    for (int first = 0; !screen_signal();) {
        menu->current = clamp(menu->current, 0, menu->count - 1);
        struct area rows = paint_menu(menu, &first);
        struct event event = screen_wait(1);
        int key = event.key;
        if (key == KEY_MOUSE) {
            int item = first + event.y - rows.y;
            bool is_on_item = area_holds(rows, event.x, event.y) && item < menu->count;
            menu->current = is_on_item ? item : menu->current;
            key = is_on_item ? KEY_ENTER : KEY_ESCAPE;
        }
        if (key == KEY_ESCAPE || key == 'q')
            break;
        if (key == KEY_ENTER)
            return menu->count > 0 ? KEY_ENTER : KEY_ESCAPE;
        if ((key == KEY_DC || key == 'd') && menu->count > 0)
            return KEY_DC;
        menu->current += menu_step(menu, key, rows.height);
    }
    return KEY_ESCAPE;
}

bool dialog_confirm(const char *title, const char *question)
{
    while (!screen_signal()) {
        struct area room = {0, 0, least(FORM_WIDTH, COLS - 6), 0};
        int height = paint_wrapped(room, A_NORMAL, question);
        paint_wrapped(begin_box(title, "y for yes · any other key for no", FORM_WIDTH, height),
                      ink(INK_PLAIN), question);
        refresh();
        int key = screen_wait(1).key;
        if (key != KEY_NONE && key != KEY_RESIZE)
            return key == 'y';
    }
    return false;
}
