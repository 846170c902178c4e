/* Runs of cells, and what can be said of one at a glance. */
#ifndef FIFTEEN_TEXT_CELLS_H
#define FIFTEEN_TEXT_CELLS_H

#include "text/token.h"

struct cells {
    struct cell *at;
    size_t count;
    size_t capacity;
};

/* Makes room for `count` cells in all; false if memory ran out. */
bool cells_reserve(const fifteen_context *context, struct cells *cells, size_t count);
/* Keeps only `count` cells from index `first`, the first of which then starts a row. */
void cells_keep(struct cells *cells, size_t first, size_t count);
/* If dashes join the last cells, they are a list, as "1-2-3-0" and "7-2-4" are. Makes one word
 * again of those that are too few for that: a date, a move, or digits run together round a blank.
 */
void cells_settle_dashes(struct cells *cells);
/* How many cells the row that starts at index `first` has. */
size_t cells_row_length(const struct cells *cells, size_t first);

struct tally {
    size_t numbers;
    size_t words;
    size_t blanks; /* Zeros, which are numbers too, and marks. */
    size_t rows;
    uint32_t highest;
    bool prose; /* Some word has three letters or more, so it is no slip of a finger. */
};

struct tally cells_tally(const struct cell *first, size_t count);
/* Whether they read as a title or a label, rather than as tiles with a mistake among them. */
bool cells_are_text(const struct cell *first, size_t count);

/* The side of a square of that many cells, at least 2x2; or 0. */
uint32_t square_side(size_t cells);

#endif
