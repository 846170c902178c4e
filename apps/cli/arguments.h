/* A command's arguments. Bad usage ends the process, with a message and EXIT_BAD_INPUT. */
#ifndef FIFTEEN_CLI_ARGUMENTS_H
#define FIFTEEN_CLI_ARGUMENTS_H

#include "command.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_OPTIONS = 32 };

struct arguments {
    const struct option *options[MAX_OPTIONS]; /* Those that the command takes, then NULL. */
    char *values[MAX_OPTIONS];                 /* For each, the last value given, or NULL. */
    char **operands;
    size_t operand_count;
};

/* argv[0] is the command's name. */
void arguments_parse(struct arguments *arguments, const struct command *command, int argc,
                     const char **argv);
void arguments_free(struct arguments *arguments);

/* NULL if the option was not given, or is not the command's; "" for one that takes no value. */
const char *arguments_text(const struct arguments *arguments, const struct option *option);
bool arguments_have(const struct arguments *arguments, const struct option *option);

/* A whole number from `least` to `most`, or `otherwise` if the option was not given. */
uint64_t arguments_count(const struct arguments *arguments, const struct option *option,
                         uint64_t least, uint64_t most, uint64_t otherwise);
/* The value's index among `names`, which end with NULL, or 0 if the option was not given. */
size_t arguments_choice(const struct arguments *arguments, const struct option *option,
                        const char *const *names);

/* The same for any word, such as a verb; `kind` is what the error calls it. NULL is an error. */
size_t choose(const char *kind, const char *word, const char *const *names);

#endif
