/* Turning what the terminal sends into events. */
#ifndef FIFTEEN_TERMINAL_KEYBOARD_H
#define FIFTEEN_TERMINAL_KEYBOARD_H

#include "screen.h"

void keyboard_start(void);

/* Does not wait: it gives KEY_NONE if nothing has been sent. */
struct event keyboard_read(void);

#endif
