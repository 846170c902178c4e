#include "frame.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum { MAX_BUTTONS = 24, MAX_WARNINGS = 16, MESSAGE_SIZE = 512, KEY_GAP = 2 };
/* The fewest lines on which there is room for each of these. */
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

/* A long message grows upwards, over the game. Gives its first line. */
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
    vsnprintf(warnings[warning_count], MESSAGE_SIZE, format, arguments);
    va_end(arguments);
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
