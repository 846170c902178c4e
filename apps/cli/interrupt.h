/* Ctrl-C. The first asks the command to stop, so that it can print the best that it has, and a
 * second quits at once. Either way the process ends by SIGINT, since a shell takes a plain exit to
 * mean that the signal was dealt with, and goes on with its loop or script. */
#ifndef FIFTEEN_CLI_INTERRUPT_H
#define FIFTEEN_CLI_INTERRUPT_H

#include "output.h"

#include <stdbool.h>

/* Makes the signal ask the command to stop, unless the process was started with it ignored, as a
 * script's background job is. */
void interrupt_on_signal(int number);

/* Asks the command to stop, with no signal. These two are safe on any thread. */
void interrupt_request(void);
bool interrupt_requested(void);

/* The last step of the process. After Ctrl-C it ends the process by SIGINT; otherwise it returns
 * the status to exit with. */
int interrupt_finish(enum exit_code code);

#endif
