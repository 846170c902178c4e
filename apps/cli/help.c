#include "help.h"

#include "options.h"
#include "output.h"

#include <stdio.h>
#include <string.h>

enum { TERM_WIDTH = 18 };

const struct definition help_options[] = {
    {"--help", "Show this page; after a command, show that command's"},
    {"--version", "Show the version"},
    {NULL, NULL},
};

const struct definition help_variables[] = {
    {"FIFTEEN_CACHE", "Where tables are stored; by default\n"
                      "$XDG_CACHE_HOME/fifteen, or ~/.cache/fifteen"},
    {"FIFTEEN_KERNEL", "portable, avx2 or avx512; by default the best that runs"},
    {"XDG_STATE_HOME", "Games are saved in its directory fifteen;\nby default ~/.local/state"},
    {"NO_COLOR", "If set, output is never coloured"},
    {NULL, NULL},
};

const struct definition help_exit_codes[] = {
    {"0", "Done"},
    {"1", "The answer is no"},
    {"2", "Bad usage or input"},
    {"3", "Out of time or memory"},
    {"4", "The system failed"},
    {"130", "Interrupted"},
    {NULL, NULL},
};

static void print_heading(const char *heading)
{
    print("\n");
    print_styled(STYLE_STRONG, "%s", heading);
    print("\n");
}

static void print_definition(const char *term, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        print("  %-*s %.*s\n", TERM_WIDTH, term, (int)length, text);
        text += length + (text[length] == '\n');
        term = "";
    }
}

static void print_definitions(const struct definition *definitions)
{
    for (size_t i = 0; definitions[i].term; i++)
        print_definition(definitions[i].term, definitions[i].text);
}

struct term help_term(const struct option *option)
{
    struct term term;
    snprintf(term.text, sizeof term.text, "%s--%s%s%s", option == &option_output ? "-o, " : "",
             option->name, option->value ? " " : "", option->value ? option->value : "");
    return term;
}

static void print_option(const struct option *option)
{
    print_definition(help_term(option).text, option->help);
}

static void print_example(const struct example *example)
{
    print_styled(STYLE_FAINT, "  # %s", example->purpose);
    print("\n  %s\n", example->line);
}

void help_overview(const struct command *const *commands)
{
    print("Usage: fifteen COMMAND [OPTION...]\n\nSliding-tile puzzles and Nim: solve, explain, "
          "deal and play them.\n");
    print_heading("Commands");
    for (size_t i = 0; commands[i]; i++)
        print_definition(commands[i]->name, commands[i]->summary);
    print_heading("Options");
    print_definitions(help_options);
    print_heading("Examples");
    for (size_t i = 0; commands[i]; i++)
        print_example(&commands[i]->examples[0]);
    print_heading("Environment");
    print_definitions(help_variables);
    print_heading("Exit codes");
    print_definitions(help_exit_codes);
}

void help_command(const struct command *command)
{
    print("Usage: fifteen %s [OPTION...] %s\n\n%s.\n\n%s\n", command->name, command->operands,
          command->summary, command->details);
    print_heading("Options");
    for (size_t i = 0; command->options[i]; i++)
        print_option(command->options[i]);
    print_option(&option_help);
    print_heading("Examples");
    for (size_t i = 0; command->examples[i].line; i++)
        print_example(&command->examples[i]);
}
