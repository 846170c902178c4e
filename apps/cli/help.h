/* Help pages, made from the commands' descriptions. */
#ifndef FIFTEEN_CLI_HELP_H
#define FIFTEEN_CLI_HELP_H

#include "command.h"

/* The list ends with NULL. */
void help_overview(const struct command *const *commands);
void help_command(const struct command *command);

#endif
