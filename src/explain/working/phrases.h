/* What several methods say alike. */
#ifndef FIFTEEN_EXPLAIN_WORKING_PHRASES_H
#define FIFTEEN_EXPLAIN_WORKING_PHRASES_H

#include "explain/working/study.h"
#include "theory/ruling.h"

#include <inttypes.h>

/* How much of a list that is too long is shown. */
enum { SAMPLE = 12 };

static inline const char *odd_or_even(uint64_t number)
{
    return number % 2 ? "odd" : "even";
}

/* "1 step", "2 steps" */
void text_append_count(struct text *text, uint64_t count, const char *noun);
/* Cells counted from 1, or cycles. A long list is cut short with "...". */
void text_append_cells(struct text *text, const uint32_t *cells, uint32_t count);
void text_append_some_cycles(struct text *text, const struct cycles *cycles);

/* A row of a table, under a heading. */
void write_row(struct sheet *sheet, const char *heading, const uint32_t *numbers, uint32_t count);

/* The first step, with the boards. Returns its last paragraph, for the method's own convention. */
struct text *write_opening(struct study *study);

/* Records the verdict and begins the last step. Returns its paragraph. */
struct text *write_conclusion(struct study *study, bool solvable);

/* For a puzzle on which parity is the only obstacle: why that is so, or what would mend it. */
void write_parity_moral(struct study *study);

#endif
