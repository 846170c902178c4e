#include "options.h"

#include "output.h"
#include "stream.h"
#include "units.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const struct option option_blanks = {"blanks", "K",
                                     "How many blanks, where no board shows it (default 1)"};
const struct option option_effort = {"effort", "N",
                                     "Work for about N million nodes instead of a time,\n"
                                     "for a result that is the same on every machine"};
const struct option option_goal = {"goal", "GOAL",
                                   "last (the default: 1, 2, ..., blank), first (blank, 1, ...)\n"
                                   "or snail (a clockwise spiral); or a board, or its file;\n"
                                   "blue or red for a Varikon box that is given by its colours"};
const struct option option_help = {"help", NULL, "Show this page"};
const struct option option_json = {"json", NULL, "Print one JSON object a line"};
const struct option option_memory = {"memory", "SIZE",
                                     "The most memory to use, such as 500MB or 4G (default 1GB)"};
const struct option option_method = {"method", "NAME",
                                     "auto (the default), manhattan, greedy, rows, cycles or beam"};
const struct option option_metric = {"metric", "NAME",
                                     "stm (the default) counts each tile's step;\n"
                                     "mtm counts a straight push as one"};
const struct option option_notation = {"notation", "NAME",
                                       "tile (the default: R2U, the way tiles slide),\n"
                                       "blank (lld), numbers (12 11 15) or cells (12-16 11-12),\n"
                                       "which is the default off a flat grid with one blank"};
const struct option option_output = {"output", "FILE",
                                     "The file to write; its extension picks the format"};
const struct option option_puzzle = {"puzzle", "PUZZLE",
                                     "Where a board does not show it: WxH (width first), 3x3x3,\n"
                                     "varikon, varikon:3, coiled, torus:WxH, cycle:N, petersen,\n"
                                     "theta0, or a graph's file (edge list, DIMACS, graph6, DOT)"};
const struct option option_tables = {
    "tables", "NAME", "Use this table set: for 4x4, 6-6-3 or 7-8;\nin mtm, mtm-small or mtm-large"};
const struct option option_threads = {"threads", "N",
                                      "How many threads to use; 0 is one for each processor"};
const struct option option_time = {"time", "SECONDS", "The time allowed for each answer"};

const char *const method_names[] = {"auto", "manhattan", "greedy", "rows", "cycles", "beam", NULL};
const char *const metric_names[] = {"stm", "mtm", NULL};
const char *const notation_names[] = {"tile", "blank", "numbers", "cells", NULL};

enum { MAX_GOAL_NAMES = 8, MAX_GOAL_BYTES = 32 << 20 };

fifteen_limits options_limits(const struct arguments *arguments)
{
    fifteen_limits limits = {.struct_size = sizeof limits};
    const char *time = arguments_text(arguments, &option_time);
    if (time && !parse_seconds(time, &limits.seconds))
        die(EXIT_BAD_INPUT, "--time takes seconds, such as 10, 0.5 or 200ms, not \"%s\"", time);
    /* To the library, 0 would mean its default. */
    if (time && limits.seconds == 0)
        limits.seconds = 1e-9;

    const char *memory = arguments_text(arguments, &option_memory);
    if (memory && (!parse_bytes(memory, &limits.memory) || limits.memory == 0))
        die(EXIT_BAD_INPUT, "--memory takes a size, such as 500MB or 4G, not \"%s\"", memory);
    return limits;
}

fifteen_solve_options options_solving(const struct arguments *arguments)
{
    return (fifteen_solve_options){
        .struct_size = sizeof(fifteen_solve_options),
        .method = (fifteen_method)arguments_choice(arguments, &option_method, method_names),
        .tables = arguments_text(arguments, &option_tables),
        .effort = arguments_count(arguments, &option_effort, 1, 1000000000, 0),
    };
}

static char *read_goal_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    char *text = allocated(malloc(MAX_GOAL_BYTES + 1));
    size_t length = file ? fread(text, 1, MAX_GOAL_BYTES + 1, file) : 0;
    if (!file || ferror(file))
        die(EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
    fclose(file);
    if (length > MAX_GOAL_BYTES)
        die(EXIT_BAD_INPUT, "%s: a goal's file is past the limit of 32 MiB", path);
    if (memchr(text, '\0', length))
        die(EXIT_BAD_INPUT, "%s: a goal's file must be text in UTF-8", path);
    text[length] = '\0';
    return text;
}

char *options_goal(const struct arguments *arguments)
{
    const char *goal = arguments_text(arguments, &option_goal);
    if (!goal)
        return NULL;
    const char *names[MAX_GOAL_NAMES + 1] = {0};
    for (size_t i = 0; i < MAX_GOAL_NAMES && (names[i] = fifteen_goal_name(i)); i++)
        if (strcmp(goal, names[i]) == 0)
            return allocated(strdup(goal));
    if (strcmp(goal, "blue") == 0 || strcmp(goal, "red") == 0)
        return allocated(strdup(goal));
    if (access(goal, F_OK) == 0 || has_extension(goal))
        return read_goal_file(goal);
    if (!strpbrk(goal, "0123456789"))
        choose("goal", goal, names);
    if (strlen(goal) <= 2 && arguments->operand_count > 1)
        die(EXIT_BAD_INPUT, "put quotes round a goal that has spaces: --goal '%s ...'", goal);
    return allocated(strdup(goal));
}
