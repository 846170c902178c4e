/* Recognising the names of puzzles in text. fifteen_puzzle_create() makes a puzzle from one. */
#ifndef FIFTEEN_TEXT_PUZZLE_NAME_H
#define FIFTEEN_TEXT_PUZZLE_NAME_H

#include <stdbool.h>
#include <stddef.h>

/* Whether a word is a puzzle's whole name, such as "4x3" or "coiled". */
bool puzzle_name_is_known(const char *word);

/* The name that differs from a word by one typing error, or NULL. */
const char *puzzle_name_meant(const char *word);

/* How many more parts, each after a colon, a name has that begins with this word. */
size_t puzzle_name_parameters(const char *word);

#endif
