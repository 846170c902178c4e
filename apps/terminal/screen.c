/* Decodes keys and mouse reports, and opens and closes curses, also on signals and crashes. */
#include "screen.h"

#include "environment.h"
#include "output.h"
#include "play.h"
#include "readable.h"

#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* Mouse reports are decoded here because curses knows only the encoding that TERM names, which
 * often stops at column 223, and because it merges clicks that arrive together. */

enum { KEY_DECIMAL_REPORT = KEY_MAX + 1000, KEY_BYTE_REPORT };
enum { BUTTON_LEFT = 0, WHEEL_UP = 64, WHEEL_DOWN = 65, BUTTON_MODIFIERS = 4 | 8 | 16 };
enum { SEQUENCE_WAIT_MS = 50 };

static void keyboard_start(void)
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

/* Reads a mouse report's button, and its column and row from 1. Returns whether it was a press. */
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

/* Reads what follows an ESC. A sequence that curses does not know is discarded, so that it is not
 * taken for letters and digits. */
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

/* Returns the next event without waiting, or KEY_NONE. */
static struct event keyboard_read(void)
{
    struct event event = {.key = KEY_NONE};
    for (int key; event.key == KEY_NONE && (key = getch()) != ERR;)
        event = key == KEY_DECIMAL_REPORT || key == KEY_BYTE_REPORT
                    ? read_mouse(key)
                    : (struct event){.key = plain_key(key)};
    return event;
}

#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1000l"

/* A signal that comes just before a wait, or to another thread, is noticed within this time. */
static const double longest_wait = 0.25;

static const int deferred_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP};
static const int fatal_signals[] = {SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

static FILE *input;
static int input_descriptor;
static SCREEN *terminal;
static bool reports_mouse;
static struct event peeked = {.key = KEY_NONE};
static double time_suspended;
static atomic_int ending_signal;
static atomic_bool wants_suspending;

/* Curses cannot be called from a signal handler, so what restores the terminal after a crash is
 * prepared in advance. */
static struct termios first_modes;
static char restore_sequence[256];
static struct sigaction previous_actions[NSIG];

static void send(const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        ssize_t count = write(STDOUT_FILENO, text, left);
        if (count <= 0)
            return;
        text += count;
        left -= (size_t)count;
    }
}

static void on_deferred_signal(int number)
{
    if (number == SIGTSTP)
        wants_suspending = true;
    else
        ending_signal = number;
}

static void on_fatal_signal(int number)
{
    send(restore_sequence);
    tcsetattr(input_descriptor, TCSANOW, &first_modes);
    sigaction(number, &previous_actions[number], NULL);
    raise(number);
}

static void catch_signals(const int *numbers, size_t count, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < count; i++) {
        sigaction(numbers[i], NULL, &previous_actions[numbers[i]]);
        if (previous_actions[numbers[i]].sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
}

static void release_signals(const int *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sigaction(numbers[i], &previous_actions[numbers[i]], NULL);
}

/* A terminfo string, or "" if the terminal lacks it or it needs padding. */
static const char *capability(const char *name)
{
    const char *text = tigetstr(name);
    return text && !strstr(text, "$<") ? text : "";
}

void play_require_terminal(bool input_is_taken)
{
    if (!isatty(STDOUT_FILENO))
        die(EXIT_BAD_INPUT, "play needs a terminal, and standard output is not one");
    input = input_is_taken ? fopen("/dev/tty", "re") : stdin;
    if (!input || !isatty(fileno(input)))
        die(EXIT_BAD_INPUT, "play needs a terminal, and standard input is not one");
    input_descriptor = fileno(input);
}

void screen_open(void)
{
    setlocale(LC_CTYPE, "");
    tcgetattr(input_descriptor, &first_modes);
    /* Curses leaves alone the signals that are already caught. */
    catch_signals(deferred_signals, COUNT(deferred_signals), on_deferred_signal);
    terminal = newterm(NULL, stdout, input);
    output_before_dying(screen_close);
    const char *type = getenv("TERM");
    if (!terminal || !tigetstr("cup"))
        die(EXIT_BAD_INPUT, "play needs a terminal that can move its cursor, and TERM is %s",
            type && *type ? type : "not set");

    reports_mouse = *capability("kmous");
    snprintf(restore_sequence, sizeof restore_sequence, "%s%s%s%s%s",
             reports_mouse ? MOUSE_OFF : "", capability("sgr0"), capability("cnorm"),
             capability("rmkx"), capability("rmcup"));
    catch_signals(fatal_signals, COUNT(fatal_signals), on_fatal_signal);
    keyboard_start();
    curs_set(0);
    send(reports_mouse ? MOUSE_ON : "");
}

static void restore_terminal(void)
{
    send(reports_mouse ? MOUSE_OFF : "");
    endwin();
}

void screen_close(void)
{
    output_before_dying(NULL);
    if (!terminal)
        return;
    flushinp();
    restore_terminal();
    delscreen(terminal);
    terminal = NULL;
    release_signals(fatal_signals, COUNT(fatal_signals));
    release_signals(deferred_signals, COUNT(deferred_signals));
}

int screen_signal(void)
{
    return ending_signal;
}

double screen_clock(void)
{
    return monotonic_seconds() - time_suspended;
}

static void suspend(void)
{
    const int stop = SIGTSTP;
    double since = screen_clock();
    restore_terminal();
    release_signals(&stop, 1);
    raise(stop);
    /* After `bg`, this stops the process again until it has the terminal. */
    if (!ending_signal)
        tcdrain(input_descriptor);
    catch_signals(&stop, 1, on_deferred_signal);
    time_suspended += screen_clock() - since;
    if (ending_signal)
        return;
    refresh();
    send(reports_mouse ? MOUSE_ON : "");
}

struct event screen_wait(double seconds)
{
    if (atomic_exchange(&wants_suspending, false))
        suspend();
    if (ending_signal)
        return (struct event){.key = KEY_NONE};
    struct event event = peeked.key != KEY_NONE ? peeked : keyboard_read();
    peeked.key = KEY_NONE;
    if (event.key != KEY_NONE)
        return event;
    int milliseconds = (int)ceil(1000 * fmax(0, fmin(seconds, longest_wait)));
    /* A terminal can go away without a signal. */
    if (await_readable(input_descriptor, milliseconds) == HUNG_UP)
        ending_signal = SIGHUP;
    return keyboard_read();
}

struct event screen_peek(void)
{
    peeked = screen_wait(0);
    return peeked;
}
