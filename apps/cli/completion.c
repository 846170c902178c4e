#include "completion.h"

#include "help.h"
#include "options.h"
#include "output.h"

#include <stdio.h>
#include <string.h>

static const char *const goals[] = {"last", "first", "snail", NULL};
static const char *const puzzles[] = {"3x3",    "4x4",      "5x5",    "varikon",
                                      "coiled", "petersen", "theta0", NULL};

static const struct offer shared_offers[] = {
    {&option_goal, goals},          {&option_method, method_names},
    {&option_metric, metric_names}, {&option_notation, notation_names},
    {&option_puzzle, puzzles},      {NULL, NULL},
};

static void propose(const char *typed, const char *prefix, const char *name, const char *about)
{
    char word[128];
    snprintf(word, sizeof word, "%s%s", prefix, name);
    if (strncmp(word, typed, strlen(typed)) != 0)
        return;
    print("%s%s", word, *about ? "\t" : "");
    for (; *about; about++)
        print_bytes(*about == '\n' ? " " : about, 1);
    print("\n");
}

static void propose_names(const char *typed, const char *prefix, const char *const *names)
{
    for (size_t i = 0; names[i]; i++)
        propose(typed, prefix, names[i], "");
}

static void propose_offers(const char *typed, const char *prefix, const struct offer *offers,
                           const struct option *option)
{
    for (size_t i = 0; offers && offers[i].names; i++)
        if (offers[i].option == option)
            propose_names(typed, prefix, offers[i].names);
}

static bool is_offered(const char *value, const struct offer *offers, const struct option *option)
{
    for (size_t i = 0; offers && offers[i].names; i++)
        for (size_t k = 0; offers[i].option == option && offers[i].names[k]; k++)
            if (strcmp(offers[i].names[k], value) == 0)
                return true;
    return false;
}

const struct option *option_offering(const struct command *command, const char *value)
{
    for (const struct option *const *option = command->options; *option; option++)
        if (is_offered(value, command->offers, *option) ||
            is_offered(value, shared_offers, *option))
            return *option;
    return NULL;
}

/* Judges by what help calls a value or the operands. */
static bool may_be_file(const char *usage)
{
    static const char *const kinds[] = {"FILE", "INPUT", "PUZZLE", "GOAL", "HEAP"};
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (strstr(usage, kinds[i]))
            return true;
    return false;
}

/* The option that `word` names, with or without its value, if it takes one. */
static const struct option *option_with_value(const struct command *command, const char *word)
{
    for (size_t i = 0; command->options[i]; i++) {
        const struct option *option = command->options[i];
        size_t length = strlen(option->name);
        bool is_named = strcspn(word, "=") == length + 2 && strncmp(word, "--", 2) == 0 &&
                        strncmp(word + 2, option->name, length) == 0;
        if (option->value && (is_named || (option == &option_output && strcmp(word, "-o") == 0)))
            return option;
    }
    return NULL;
}

static bool complete_value(const struct command *command, const struct option *option,
                           const char *typed, const char *prefix)
{
    propose_offers(typed, prefix, command->offers, option);
    propose_offers(typed, prefix, shared_offers, option);
    return may_be_file(option->value);
}

static bool complete_option(const struct command *command, const char *typed)
{
    const struct option *option = option_with_value(command, typed);
    if (option && strchr(typed, '=')) {
        char prefix[64];
        snprintf(prefix, sizeof prefix, "--%s=", option->name);
        return complete_value(command, option, typed, prefix);
    }
    for (size_t i = 0; command->options[i]; i++)
        propose(typed, "--", command->options[i]->name, command->options[i]->help);
    propose(typed, "--", option_help.name, option_help.help);
    return false;
}

static bool complete_operand(const struct command *command, const char *typed, size_t position)
{
    bool has_verb = strstr(command->operands, "VERB");
    if (position == 0)
        propose_offers(typed, "", command->offers, NULL);
    if (position == 0 && has_verb)
        return false;
    if (position == (has_verb ? 1 : 0) && strstr(command->operands, "PUZZLE"))
        propose_names(typed, "", puzzles);
    return may_be_file(command->operands);
}

static bool complete_argument(const struct command *command, const char *const *words, size_t count)
{
    const char *typed = words[count - 1];
    const struct option *awaiting = NULL;
    size_t operands = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        operands += !awaiting && words[i][0] != '-';
        awaiting = awaiting || strchr(words[i], '=') ? NULL : option_with_value(command, words[i]);
    }
    if (awaiting)
        return complete_value(command, awaiting, typed, "");
    if (typed[0] == '-')
        return complete_option(command, typed);
    return complete_operand(command, typed, operands);
}

bool complete(const struct command *const *commands, const char *const *words, size_t count)
{
    const char *typed = count > 0 ? words[count - 1] : "";
    bool wants_command = count <= 1 || (count == 2 && strcmp(words[0], "help") == 0);
    for (size_t i = 0; commands[i]; i++) {
        if (wants_command)
            propose(typed, "", commands[i]->name, commands[i]->summary);
        else if (strcmp(words[0], commands[i]->name) == 0)
            return complete_argument(commands[i], words + 1, count - 1);
    }
    for (size_t i = 0; count == 1 && typed[0] == '-' && help_options[i].term; i++)
        propose(typed, "", help_options[i].term, help_options[i].text);
    return false;
}
