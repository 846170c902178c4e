/* Printing what `solve` found for one board. */
#ifndef FIFTEEN_CLI_ANSWER_H
#define FIFTEEN_CLI_ANSWER_H

#include "input.h"
#include "record.h"

struct answer {
    const struct app *app;
    const struct entry *entry;
    const fifteen_solution *solution; /* It may have a bound but no moves. */
    fifteen_status status;            /* FIFTEEN_OK, or the limit that ended the search. */
    fifteen_notation notation;
    fifteen_metric metric;
    bool all;
    bool explain;
};

void answer_print_record(const struct answer *answer);

/* For a board on its own: the moves, then a line about them. */
void answer_print(const struct answer *answer);

/* For a batch: the same under a heading that names the board, or a row of a table. */
void answer_print_section(const struct answer *answer);
void answer_print_heading(const struct chunk *chunk);
void answer_print_row(const struct answer *answer, const struct chunk *chunk);

/* What follows the word "moves" where they are not counted as usual. */
const char *answer_metric_note(fifteen_metric metric);

#endif
