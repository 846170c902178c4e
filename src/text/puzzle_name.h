/* Puzzles' names. */
#ifndef FIFTEEN_TEXT_PUZZLE_NAME_H
#define FIFTEEN_TEXT_PUZZLE_NAME_H

#include <stdbool.h>
#include <stddef.h>

/* Whether a word is a puzzle's whole name, such as "4x3" or "coiled". */
bool puzzle_name_is_known(const char *word);

/* The name that a word is one slip of the finger away from, or NULL. */
const char *puzzle_name_meant(const char *word);

/* How many more parts, each after a colon, a name has that begins with this word. */
size_t puzzle_name_parameters(const char *word);

#endif
