/* A flat list that is written one number to a line. */
#ifndef FIFTEEN_TEXT_COLUMN_H
#define FIFTEEN_TEXT_COLUMN_H

#include "text/lookahead.h"

/* Whether the line begins such a list. A lone number is a size, unless another follows it. */
bool column_begins(struct lookahead *lines, const struct draft *draft, const struct line *line);

/* Whether the line is the next cell of a draft that is such a list. */
bool column_goes_on(const struct draft *draft, const struct line *line);

/* As draft_append(), but the draft remains a single row. */
bool column_append(struct draft *draft, struct line *line);

#endif
