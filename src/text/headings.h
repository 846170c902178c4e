/* Numbers that stand above or beside a board's rows, and look like tiles: a size such as "3 2", and
 * the headings that pandas and R give a table. They show themselves by repeating the real tiles, so
 * none of this applies to a board of colours. */
#ifndef FIFTEEN_TEXT_HEADINGS_H
#define FIFTEEN_TEXT_HEADINGS_H

#include "text/draft.h"

/* Whether the cells count up, as "0 1 2", "V1 V2 V3" and "A B C" do. */
bool headings_count_up(const struct cell *first, size_t count);

/* If the line has its number in front, under headings for the other columns, drops the number and
 * the headings. `titles` is how many headings the line before had, if it was a title. */
void headings_drop_row_number(struct draft *draft, struct line *line, size_t titles);

/* Whether the line belongs to the draft, as it repeats nothing but a first row of headings. */
bool headings_explain_repeats(const struct draft *draft, const struct line *line);

/* Whether the first row is two sides, in either order, and the others are a board of that size. */
bool headings_give_size(const struct draft *draft);

/* Drops the first row if it is headings or a size, and the others are a whole board. */
fifteen_status headings_drop(struct draft *draft);

#endif
