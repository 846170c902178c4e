/* Recognising the names of puzzles in text. fifteen_puzzle_create() makes a puzzle from one. */
#ifndef FIFTEEN_TEXT_PUZZLE_NAME_H
#define FIFTEEN_TEXT_PUZZLE_NAME_H

#include "text/table.h"

/* Whether a word is a puzzle's whole name, such as "4x3" or "coiled", in either case. */
bool puzzle_name_is_known(struct substring word);

/* If the text begins with a puzzle's name, appends the name and a NUL, and returns how many bytes
 * of the text it took, with any colon after it; otherwise 0. A name with one typing error counts,
 * so that it is refused: if it were taken for a label, the board would be read as another puzzle.
 */
size_t puzzle_name_read(const char *text, struct text *name);

#endif
