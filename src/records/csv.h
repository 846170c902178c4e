/* The CSV form of records. The writer puts each field's value in its buffer behind a mark that
 * names the column, in whatever order the fields come, and csv_format() makes a row of them.
 *
 * A value stands in the buffer as it would in JSON, except that a text has no escapes between its
 * quotation marks. */
#ifndef FIFTEEN_RECORDS_CSV_H
#define FIFTEEN_RECORDS_CSV_H

#include "base/text.h"

#include <fifteen/record.h>

struct csv;

/* `header` is as for fifteen_writer_create_csv(). */
fifteen_status csv_create(fifteen_context *context, const char *header, struct csv **csv);
void csv_free(struct csv *csv);

/* Appends the mark of the key's column to `fields`, or fails if there is no such column. */
fifteen_status csv_begin_field(struct csv *csv, struct text *fields, const char *key);

/* Moves fields from `fields` to the end of `row`. Unless the record is complete, the last field's
 * cell is left open for more of its value, and the fields of later columns stay in `fields`. */
fifteen_status csv_format(struct csv *csv, struct text *fields, bool is_complete, struct text *row);

/* Gives up on the current row. If part of it was formatted, this writes the quotation mark, commas
 * and newline that it still needs. */
void csv_abandon(struct csv *csv, fifteen_write_function write, void *user);

#endif
