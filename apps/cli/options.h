/* The options that several commands take, and what their values mean. */
#ifndef FIFTEEN_CLI_OPTIONS_H
#define FIFTEEN_CLI_OPTIONS_H

#include "arguments.h"

#include <fifteen/fifteen.h>

extern const struct option option_blanks;
extern const struct option option_effort;
extern const struct option option_goal;
extern const struct option option_help;
extern const struct option option_json;
extern const struct option option_memory;
extern const struct option option_method;
extern const struct option option_metric;
extern const struct option option_notation;
extern const struct option option_output; /* Also -o. */
extern const struct option option_puzzle;
extern const struct option option_tables;
extern const struct option option_threads;
extern const struct option option_time;

/* In the order of the library's enums, for arguments_choice(). */
extern const char *const method_names[];
extern const char *const metric_names[];
extern const char *const notation_names[];

/* From --time and --memory. */
fifteen_limits options_limits(const struct arguments *arguments);
/* From --method, --tables and --effort. */
fifteen_solve_options options_solving(const struct arguments *arguments);
/* From --goal: a goal's name or a board's text, for the caller to free; NULL if it was not given.
 */
char *options_goal(const struct arguments *arguments);

#endif
