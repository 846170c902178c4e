/* The terminal: taking it over, reading its keys and clicks, and restoring it however the run ends.
 */
#ifndef FIFTEEN_TERMINAL_SCREEN_H
#define FIFTEEN_TERMINAL_SCREEN_H

#include <curses.h>

enum { KEY_NONE = ERR, KEY_ESCAPE = 27 };

/* A key has its curses code, with letters in lower case. A click is KEY_MOUSE, with its place, and
 * the wheel gives the shifted up and down arrows. */
struct event {
    int key;
    int x;
    int y;
};

/* Exits with an error if the terminal cannot move its cursor. */
void screen_open(void);
void screen_close(void);

/* The signal that asked for the run to end, or 0. Safe on any thread. */
int screen_signal(void);

/* Seconds, not counting any time spent suspended. */
double screen_clock(void);

/* Waits up to that long for an event, and may return KEY_NONE sooner. Ctrl-Z takes effect here. */
struct event screen_wait(double seconds);
/* Returns the next event, if there is one, without removing it. */
struct event screen_peek(void);

#endif
