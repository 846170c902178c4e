/* Splits the lines of a table (CSV, TSV, Markdown or aligned columns) into fields, and a heading
 * into words. Tables of boards and tables of edges are both read with this. */
#ifndef FIFTEEN_TEXT_TABLE_H
#define FIFTEEN_TEXT_TABLE_H

#include "base/text.h"

#include <string.h>

/* Part of a string, which belongs to somebody else. */
struct substring {
    const char *text;
    size_t length;
};

static inline struct substring substring_of(const char *text)
{
    return (struct substring){text, strlen(text)};
}

/* Columns that are aligned by spaces. Where a value may hold a space, only two or more divide. */
enum { TABLE_SPACES = ' ', TABLE_WIDE_SPACES = '\v' };

/* The separator of the table that has this line: the first of tab, '|', ';' and ',' that divides
 * it into fields, or else TABLE_SPACES. */
char table_separator(const char *line);

/* A cursor over the fields of a line. Start one as `{line, separator}`. */
struct table_row {
    const char *rest; /* NULL after the last field. */
    char separator;
};

/* Takes the next field, without the spaces and the quotes round it; false if there are no more. A
 * field that opens with a double quote or a bracket may hold separators. */
bool table_next_field(struct table_row *row, struct substring *field);
size_t table_count_fields(struct table_row row);

/* Whether the line ends inside a quoted field, which then goes on in the next line. */
bool table_row_is_open(struct table_row row);

/* Appends a field's value, in which a doubled quote stands for one. */
void table_append_value(struct text *text, struct substring field);

/* Whether the line is a horizontal rule, such as "+---+---+" or Markdown's "|:-:|:-:|". */
bool table_is_rule(const char *line);

/* Takes the next run of letters from a heading: "goal", then "State", from "goalState_2". */
bool heading_next_word(struct substring *heading, struct substring *word);

/* Whether the word, in either case, is in a lower-case list such as "from source u". */
bool word_is_among(struct substring word, const char *list);

#endif
