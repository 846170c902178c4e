#include "manual.h"

#include "help.h"
#include "options.h"
#include "output.h"

#include <string.h>

static const char introduction[] =
    ".SH NAME\n"
    "fifteen \\- solve, explain, deal and play sliding-tile puzzles and Nim\n"
    ".SH SYNOPSIS\n"
    ".B fifteen\n"
    "COMMAND [OPTION...] [OPERAND...]\n"
    ".SH DESCRIPTION\n"
    "Says whether a position can be solved and why, solves it, deals fair scrambles, and lets you\n"
    "play, on any board from the 15-puzzle to a cube or a graph.\n"
    ".PP\n"
    "A board is written row by row, as in 1 2 3/4 5 6/7 8 0, where 0 is the blank.\n"
    "Results go to standard output, and notes and errors to standard error.\n"
    "With \\-\\-json, one command's output can feed the next.\n";

static const char conclusion[] =
    ".SH SEE ALSO\n"
    "Under the prefix that fifteen was installed in, share/doc/fifteen has the full reference and\n"
    "programs that use the library, and share/fifteen/index.html is the page for a browser.\n";

/* Left alone, roff would take a leading dot for a request, and set quotes and dashes in type that
 * cannot be pasted into a shell. */
static void print_line(const char *text, size_t length)
{
    print("\\&");
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\\')
            print("\\e");
        else if (text[i] == '-')
            print("\\-");
        else if (text[i] == '\'')
            print("\\(aq");
        else if (text[i] == '~')
            print("\\(ti");
        else if (text[i] == '^')
            print("\\(ha");
        else
            print_bytes(&text[i], 1);
    }
    print("\n");
}

/* `line_break` is a request to put between the lines of a paragraph. Indented ones are a table. */
static void print_text(const char *text, const char *line_break)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (length == 0)
            print(".PP\n");
        else
            print_line(text, length);
        text += length + (text[length] == '\n');
        if (length > 0 && *text && *text != '\n')
            print("%s", *text == ' ' ? ".br\n" : line_break);
    }
}

static void print_definition(const char *term, const char *text)
{
    print(".TP\n.B ");
    print_text(term, "");
    print_text(text, ".br\n");
}

static void print_section(const char *heading, const struct definition *definitions)
{
    print(".SH %s\n", heading);
    for (size_t i = 0; definitions[i].term; i++)
        print_definition(definitions[i].term, definitions[i].text);
}

static void print_command(const struct command *command)
{
    print(".SS fifteen %s [OPTION...] ", command->name);
    print_text(command->operands, "");
    print("%s.\n.PP\n", command->summary);
    print_text(command->details, "");
    for (size_t i = 0; command->options[i]; i++)
        print_definition(help_term(command->options[i]).text, command->options[i]->help);
    for (size_t i = 0; command->examples[i].line; i++) {
        print(".PP\n");
        print_text(command->examples[i].purpose, "");
        print(".RS 4\n.EX\n");
        print_text(command->examples[i].line, "");
        print(".EE\n.RE\n");
    }
}

void manual_print(const struct command *const *commands)
{
    print(".nr HY 0\n.TH FIFTEEN 1 \"\" \"fifteen %s\"\n%s", fifteen_version(), introduction);
    print_section("OPTIONS", help_options);
    print(".SH COMMANDS\n");
    for (size_t i = 0; commands[i]; i++)
        print_command(commands[i]);
    print_section("ENVIRONMENT", help_variables);
    print_section("EXIT STATUS", help_exit_codes);
    print("%s", conclusion);
}
