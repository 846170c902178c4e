/* Puzzles' names. */
#ifndef FIFTEEN_NOTATION_PUZZLE_NAME_H
#define FIFTEEN_NOTATION_PUZZLE_NAME_H

#include <stdbool.h>

/* Whether the text is meant as a puzzle's name, though fifteen_puzzle_create() may refuse it. */
bool puzzle_name_is_known(const char *name);

#endif
