/* Help pages, made from the commands' descriptions. */
#ifndef FIFTEEN_CLI_HELP_H
#define FIFTEEN_CLI_HELP_H

#include "command.h"

struct definition {
    const char *term;
    const char *text; /* May have several lines. */
};

/* What holds for every command. Each list ends with a definition of NULLs. */
extern const struct definition help_options[];
extern const struct definition help_variables[];
extern const struct definition help_exit_codes[];

struct term {
    char text[64];
};

/* Such as "-o, --output FILE". */
struct term help_term(const struct option *option);

/* The list ends with NULL. */
void help_overview(const struct command *const *commands);
void help_command(const struct command *command);

#endif
