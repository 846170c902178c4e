/* A puzzle's name in front of a board. If one cannot be kept, the line's kind says why. */
#ifndef FIFTEEN_TEXT_PREFIX_H
#define FIFTEEN_TEXT_PREFIX_H

#include "text/line.h"

void prefix_set(struct line *line, const char *name);

/* For a line that has two cells so far: takes them if they are "torus 4x3". */
void prefix_take_spaced(struct line *line);

/* For a line that has one cell, and then the colon or line end that the source has just passed.
 * Returns whether the cell is a name or a part of one, and if so reads the rest of that name. */
bool prefix_take(struct line *line, struct source *source);

#endif
