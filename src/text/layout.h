/* Rules that find the board's cells and rows within one line. */
#ifndef FIFTEEN_TEXT_LAYOUT_H
#define FIFTEEN_TEXT_LAYOUT_H

#include "text/line.h"

/* Takes a puzzle's name off the front, picks the board out of a table's other columns, and splits
 * rows where two kinds of separator are used. The line must have no doubtful cells. */
void layout_arrange(struct line *line);

/* If each cell could be several run together, a character apiece, and all are as long, returns
 * that length; otherwise 0. */
size_t layout_packed_length(const struct line *line);
/* For such a line: whether no character comes twice, */
bool layout_packed_distinct(const struct line *line);
/* and whether they are all of a board's tiles and its blank. */
bool layout_packed_whole(const struct line *line);
/* Makes each cell of such a line a row. False if memory ran out. */
bool layout_unpack(const fifteen_context *context, struct line *line);

/* The value of a hexadecimal digit, or -1. */
int hexadecimal_value(char digit);

#endif
