#include "arguments.h"

#include "completion.h"
#include "options.h"
#include "output.h"
#include "suggest.h"
#include "units.h"

#include <ctype.h>
#include <popt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* popt reports an option by its index plus one, and an operand by 0. */
static void describe_options(struct arguments *arguments, const struct command *command,
                             struct poptOption *table)
{
    arguments->options[0] = &option_help;
    for (size_t i = 0; command->options[i] && i + 2 < MAX_OPTIONS; i++)
        arguments->options[i + 1] = command->options[i];
    for (int i = 0; arguments->options[i]; i++)
        table[i] = (struct poptOption){
            .longName = arguments->options[i]->name,
            .shortName = arguments->options[i] == &option_output ? 'o' : '\0',
            .argInfo = arguments->options[i]->value ? POPT_ARG_STRING : POPT_ARG_NONE,
            .val = i + 1,
        };
    table[0].shortName = 'h';
}

static _Noreturn void refuse_option(const struct arguments *arguments,
                                    const struct command *command, const char *typed, int error)
{
    int length = (int)strcspn(typed, "=");
    if (error == POPT_ERROR_NOARG)
        die(EXIT_BAD_INPUT, "%s needs a value; see 'fifteen %s --help'", typed, command->name);
    if (error == POPT_ERROR_UNWANTEDARG)
        die(EXIT_BAD_INPUT, "%.*s takes no value", length, typed);
    if (error != POPT_ERROR_BADOPT)
        die(EXIT_BAD_INPUT, "%s: %s", typed, poptStrerror(error));

    char name[64];
    snprintf(name, sizeof name, "%.*s", length, typed);
    struct suggestion suggestion = {.typed = name + strspn(name, "-")};
    const struct option *meant = option_offering(command, suggestion.typed);
    if (meant)
        die(EXIT_BAD_INPUT, "%s has no option %s; did you mean --%s %s?", command->name, name,
            meant->name, suggestion.typed);
    for (size_t i = 0; arguments->options[i]; i++)
        suggestion_offer(&suggestion, arguments->options[i]->name);
    if (suggestion.best)
        die(EXIT_BAD_INPUT, "%s has no option %s; did you mean --%s?", command->name, name,
            suggestion.best);
    die(EXIT_BAD_INPUT, "%s has no option %s; see 'fifteen %s --help'", command->name, name,
        command->name);
}

/* A board may begin with a dash: -1 or - as its blank, or the edge of a drawn grid. */
static bool is_board_text(const char *typed)
{
    return !isalpha((unsigned char)typed[strspn(typed, "-")]);
}

void arguments_parse(struct arguments *arguments, const struct command *command, int argc,
                     const char **argv)
{
    *arguments = (struct arguments){.operands = allocated(calloc((size_t)argc, sizeof(char *)))};
    struct poptOption table[MAX_OPTIONS] = {{0}};
    describe_options(arguments, command, table);
    poptContext popt = allocated(
        poptGetContext(NULL, argc, argv, table, POPT_CONTEXT_NO_EXEC | POPT_CONTEXT_ARG_OPTS));
    for (int code; (code = poptGetNextOpt(popt)) != -1;) {
        if (code > 0) {
            free(arguments->values[code - 1]);
            arguments->values[code - 1] =
                allocated(arguments->options[code - 1]->value ? poptGetOptArg(popt) : strdup(""));
        } else if (code == 0) {
            arguments->operands[arguments->operand_count++] = allocated(poptGetOptArg(popt));
        } else {
            const char *typed = poptBadOption(popt, POPT_BADOPTION_NOALIAS);
            if (code != POPT_ERROR_BADOPT || !is_board_text(typed))
                refuse_option(arguments, command, typed, code);
            arguments->operands[arguments->operand_count++] = allocated(strdup(typed));
        }
    }
    poptFreeContext(popt);
}

void arguments_free(struct arguments *arguments)
{
    for (size_t i = 0; i < MAX_OPTIONS; i++)
        free(arguments->values[i]);
    for (size_t i = 0; i < arguments->operand_count; i++)
        free(arguments->operands[i]);
    free(arguments->operands);
}

const char *arguments_text(const struct arguments *arguments, const struct option *option)
{
    for (size_t i = 0; arguments->options[i]; i++)
        if (arguments->options[i] == option)
            return arguments->values[i];
    return NULL;
}

bool arguments_have(const struct arguments *arguments, const struct option *option)
{
    return arguments_text(arguments, option) != NULL;
}

uint64_t arguments_count(const struct arguments *arguments, const struct option *option,
                         uint64_t least, uint64_t most, uint64_t otherwise)
{
    const char *text = arguments_text(arguments, option);
    uint64_t count = otherwise;
    if (text && (!parse_count(text, &count) || count < least || count > most))
        die(EXIT_BAD_INPUT, "--%s takes a whole number from %s to %s, not \"%s\"", option->name,
            format_count(least).text, format_count(most).text, text);
    return count;
}

size_t arguments_choice(const struct arguments *arguments, const struct option *option,
                        const char *const *names)
{
    const char *text = arguments_text(arguments, option);
    return text ? choose(option->name, text, names) : 0;
}

size_t choose(const char *kind, const char *word, const char *const *names)
{
    struct suggestion suggestion = {.typed = word ? word : ""};
    char list[256] = "";
    for (size_t i = 0; names[i]; i++) {
        if (word && strcmp(word, names[i]) == 0)
            return i;
        suggestion_offer(&suggestion, names[i]);
        const char *separator = names[i + 1] ? ", " : " or ";
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? separator : "", names[i]);
    }
    if (!word)
        die(EXIT_BAD_INPUT, "a %s is needed: %s", kind, list);
    const char *verb = kind[strlen(kind) - 1] == 's' ? "are" : "is";
    if (suggestion.best)
        die(EXIT_BAD_INPUT, "there %s no %s \"%s\"; did you mean %s?", verb, kind, word,
            suggestion.best);
    die(EXIT_BAD_INPUT, "there %s no %s \"%s\"; choose %s", verb, kind, word, list);
}
