/* A line that states a puzzle, such as "4", "4x3", "4 4" or "coiled". */
#ifndef FIFTEEN_TEXT_SIZE_LINE_H
#define FIFTEEN_TEXT_SIZE_LINE_H

#include "text/draft.h"

enum { SIZE_NAME_SIZE = 2 * CELL_TEXT_SIZE };

/* Whether the line is one, rather than a row of the draft. If so, stores the puzzle's name, which
 * may be misspelt. `colours` says that tiles may repeat. */
bool size_line_read(const struct draft *draft, bool colours, const struct line *line,
                    char name[SIZE_NAME_SIZE]);

#endif
