/* Answers the scripts in packaging/completions, which thus know no command or option themselves. */
#ifndef FIFTEEN_CLI_COMPLETION_H
#define FIFTEEN_CLI_COMPLETION_H

#include "command.h"

#include <stdbool.h>
#include <stddef.h>

/* `words` are those typed after "fifteen", and the last is unfinished. Prints what it may become,
 * one a line, with a tab before any description. Gives whether it may also be a file's name. */
bool complete(const struct command *const *commands, const char *const *words, size_t count);

/* The command's first option that has `value` among its named values, or NULL. */
const struct option *option_offering(const struct command *command, const char *value);

#endif
