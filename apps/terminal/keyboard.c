/* Mouse reports are read here, because curses knows only the one encoding that TERM names, which
 * often stops at column 223, and merges clicks that arrive together. */
#include "keyboard.h"

#include "output.h"

enum { KEY_DECIMAL_REPORT = KEY_MAX + 1000, KEY_BYTE_REPORT };
enum { BUTTON_LEFT = 0, WHEEL_UP = 64, WHEEL_DOWN = 65, BUTTON_MODIFIERS = 4 | 8 | 16 };
enum { SEQUENCE_WAIT_MS = 50 };

void keyboard_start(void)
{
    static const struct {
        const char *sequence;
        int key;
    } extras[] = {
        {"\033[<", KEY_DECIMAL_REPORT}, {"\033[M", KEY_BYTE_REPORT}, {"\033[A", KEY_UP},
        {"\033[B", KEY_DOWN},           {"\033[C", KEY_RIGHT},       {"\033[D", KEY_LEFT},
    };
    cbreak();
    noecho();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(SEQUENCE_WAIT_MS);
    define_key(NULL, KEY_MOUSE);
    for (size_t i = 0; i < COUNT(extras); i++)
        if (key_defined(extras[i].sequence) == 0)
            define_key(extras[i].sequence, extras[i].key);
}

static int next_byte(void)
{
    timeout(SEQUENCE_WAIT_MS);
    int byte = getch();
    nodelay(stdscr, true);
    return byte;
}

/* The fields are the button, and the column and row from 1. Gives whether it was a press. */
static bool read_report(int kind, int fields[3])
{
    int byte = 0;
    for (int i = 0; i < 3; i++) {
        if (kind == KEY_BYTE_REPORT)
            fields[i] = next_byte() - ' ';
        else
            while ((byte = next_byte()) >= '0' && byte <= '9' && fields[i] < 10000)
                fields[i] = 10 * fields[i] + byte - '0';
    }
    return kind == KEY_BYTE_REPORT || byte == 'M';
}

static struct event read_mouse(int kind)
{
    int fields[3] = {0};
    int button = read_report(kind, fields) ? fields[0] & ~BUTTON_MODIFIERS : -1;
    if (button == WHEEL_UP || button == WHEEL_DOWN)
        return (struct event){.key = button == WHEEL_UP ? KEY_SR : KEY_SF};
    return (struct event){button == BUTTON_LEFT ? KEY_MOUSE : KEY_NONE, fields[1] - 1,
                          fields[2] - 1};
}

/* The rest of a key that curses does not know must not be taken for letters and digits. */
static int read_escape(void)
{
    int byte = getch();
    if (byte != '[' && byte != 'O') {
        if (byte != ERR)
            ungetch(byte);
        return KEY_ESCAPE;
    }
    do
        byte = next_byte();
    while (byte >= ' ' && byte < '@');
    return KEY_NONE;
}

static int plain_key(int key)
{
    switch (key) {
    case KEY_ESCAPE:
        return read_escape();
    case '\r':
    case '\n':
        return KEY_ENTER;
    case '\b':
    case 127:
        return KEY_BACKSPACE;
    case 'L' - '@':
        clearok(curscr, true);
        return KEY_RESIZE;
    default:
        return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
    }
}

struct event keyboard_read(void)
{
    struct event event = {.key = KEY_NONE};
    for (int key; event.key == KEY_NONE && (key = getch()) != ERR;)
        event = key == KEY_DECIMAL_REPORT || key == KEY_BYTE_REPORT
                    ? read_mouse(key)
                    : (struct event){.key = plain_key(key)};
    return event;
}
