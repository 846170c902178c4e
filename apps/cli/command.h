/* A command is a file in commands/ that defines one of these, and a row in dispatch.c's table. */
#ifndef FIFTEEN_CLI_COMMAND_H
#define FIFTEEN_CLI_COMMAND_H

struct app;

/* An option is known by its address, so commands can share one or define their own. */
struct option {
    const char *name;
    const char *value; /* What help calls its value; NULL if it takes none. */
    const char *help;  /* May have several lines. */
};

struct example {
    const char *purpose;
    const char *line;
};

/* What a shell may offer as an option's value or, if the option is NULL, as the first operand. */
struct offer {
    const struct option *option;
    const char *const *names;
};

/* The lists end with NULL, or with an entry of NULLs. Every command also takes --help. */
struct command {
    const char *name;
    const char *operands;
    const char *summary;
    const char *details;
    const struct option *const *options;
    const struct example *examples;
    const struct offer *offers; /* May be NULL. Those of shared options are in completion.c. */
    unsigned threads;           /* Unless --threads is given; 0 is one for each processor. */
    void (*run)(struct app *app);
};

extern const struct command apply_command;
extern const struct command bench_command;
extern const struct command census_command;
extern const struct command check_command;
extern const struct command explain_command;
extern const struct command group_command;
extern const struct command moves_command;
extern const struct command nim_command;
extern const struct command perm_command;
extern const struct command play_command;
extern const struct command render_command;
extern const struct command scramble_command;
extern const struct command solve_command;
extern const struct command tables_command;

#endif
