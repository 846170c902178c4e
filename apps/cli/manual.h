/* The manual page, made from the same tables as --help, so that the two cannot differ. */
#ifndef FIFTEEN_CLI_MANUAL_H
#define FIFTEEN_CLI_MANUAL_H

#include "command.h"

/* Prints it in roff. The list ends with NULL. */
void manual_print(const struct command *const *commands);

#endif
