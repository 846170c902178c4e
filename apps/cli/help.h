/* --help, the manual page and shell completion. All three are made from the commands' descriptions,
 * so they cannot disagree. */
#ifndef FIFTEEN_CLI_HELP_H
#define FIFTEEN_CLI_HELP_H

#include "arguments.h"

#include <stdbool.h>
#include <stddef.h>

struct definition {
    const char *term;
    const char *text; /* May have several lines. */
};

/* The help that applies to every command. Each list ends with a definition of NULLs. */
extern const struct definition help_options[];
extern const struct definition help_variables[];
extern const struct definition help_exit_codes[];

struct option_term {
    char text[64];
};

/* Such as "-o, --output FILE". */
struct option_term help_term(const struct option *option);

/* Prints `fifteen --help`. Here and below, the list of commands ends with NULL. */
void help_overview(const struct command *const *commands);
void help_command(const struct command *command);

/* Prints the manual page, in roff. */
void manual_print(const struct command *const *commands);

/* Answers the scripts in packaging/completions. `words` are those typed after "fifteen", and the
 * last is unfinished. Prints what it may become, one a line, with a tab before any description.
 * Returns whether it may also be a file's name. */
bool complete(const struct command *const *commands, const char *const *words, size_t count);

/* The command's first option that has `value` among its named values, or NULL. */
const struct option *option_offering(const struct command *command, const char *value);

#endif
