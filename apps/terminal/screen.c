#include "screen.h"

#include "environment.h"
#include "keyboard.h"
#include "play.h"

#include <locale.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1000l"

/* A signal that comes just before a wait, or to another thread, is noticed within this time. */
static const double longest_wait = 0.25;

static const int polite_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP};
static const int fatal_signals[] = {SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

static FILE *input;
static int input_descriptor;
static SCREEN *terminal;
static bool has_pointer;
static struct event peeked = {.key = KEY_NONE};
static double time_suspended;
static atomic_int ending_signal;
static atomic_bool wants_suspending;

/* Curses cannot be called from a signal handler, so what a crash needs is made ready. */
static struct termios first_modes;
static char last_words[256];
static struct sigaction displaced[NSIG];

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

static void on_polite_signal(int number)
{
    if (number == SIGTSTP)
        wants_suspending = true;
    else
        ending_signal = number;
}

static void on_fatal_signal(int number)
{
    send(last_words);
    tcsetattr(input_descriptor, TCSANOW, &first_modes);
    sigaction(number, &displaced[number], NULL);
    raise(number);
}

static void catch_signals(const int *numbers, size_t count, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < count; i++)
        sigaction(numbers[i], &action, &displaced[numbers[i]]);
}

static void release_signals(const int *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sigaction(numbers[i], &displaced[numbers[i]], NULL);
}

/* A string from the terminal's description; "" if it has none, or one that needs padding. */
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
    catch_signals(polite_signals, COUNT(polite_signals), on_polite_signal);
    terminal = newterm(NULL, stdout, input);
    output_before_dying(screen_close);
    const char *type = getenv("TERM");
    if (!terminal || !tigetstr("cup"))
        die(EXIT_BAD_INPUT, "play needs a terminal that can move its cursor, and TERM is %s",
            type && *type ? type : "not set");

    has_pointer = *capability("kmous");
    snprintf(last_words, sizeof last_words, "%s%s%s%s%s", has_pointer ? MOUSE_OFF : "",
             capability("sgr0"), capability("cnorm"), capability("rmkx"), capability("rmcup"));
    catch_signals(fatal_signals, COUNT(fatal_signals), on_fatal_signal);
    keyboard_start();
    curs_set(0);
    send(has_pointer ? MOUSE_ON : "");
}

static void give_back(void)
{
    send(has_pointer ? MOUSE_OFF : "");
    endwin();
}

void screen_close(void)
{
    output_before_dying(NULL);
    if (!terminal)
        return;
    flushinp();
    give_back();
    delscreen(terminal);
    terminal = NULL;
    release_signals(fatal_signals, COUNT(fatal_signals));
    release_signals(polite_signals, COUNT(polite_signals));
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
    give_back();
    release_signals(&stop, 1);
    raise(stop);
    /* After `bg`, this stops the process again until it has the terminal. */
    if (!ending_signal)
        tcdrain(input_descriptor);
    catch_signals(&stop, 1, on_polite_signal);
    time_suspended += screen_clock() - since;
    if (ending_signal)
        return;
    refresh();
    send(has_pointer ? MOUSE_ON : "");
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
    struct pollfd wanted = {.fd = input_descriptor, .events = POLLIN};
    poll(&wanted, 1, (int)ceil(1000 * fmax(0, fmin(seconds, longest_wait))));
    /* A terminal can go away without a signal. */
    if (wanted.revents & (POLLHUP | POLLERR | POLLNVAL))
        ending_signal = SIGHUP;
    return keyboard_read();
}

struct event screen_peek(void)
{
    peeked = screen_wait(0);
    return peeked;
}
