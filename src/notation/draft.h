/* A draft: the rows that belong to one board, before its shape and tiles are checked. */
#ifndef FIFTEEN_NOTATION_DRAFT_H
#define FIFTEEN_NOTATION_DRAFT_H

#include "notation/line.h"
#include "puzzle/grid.h"

/* A shape that something other than the rows gives. */
struct stated_shape {
    struct grid grid; /* Zero if there is none. */
    const char *by;   /* "the size", "the goal", ... */
};

struct draft {
    fifteen_context *context;
    struct cells cells;
    uint64_t line; /* Where it begins, at its size if it has one. */
    struct stated_shape shape;
    bool has_size; /* It states its shape itself. */
    size_t rows;
    size_t width; /* Of the longest row. */
    size_t blanks;
    size_t distinct; /* Tiles, blanks apart. */
    uint32_t highest;
    bool packed; /* Its cells were run together. */
    bool trailing_slash;
    bool after_gap; /* An empty line has come since the last row, */
    bool spaced;    /* or lies between two of them. */
    uint8_t *seen;  /* By tile: whether it is among the cells. */
    size_t seen_size;
};

/* Empties a draft, which begins life as `{.context = context}`. */
void draft_start(struct draft *draft, struct stated_shape shape);
void draft_free(struct draft *draft);

/* May take the line's cells, and leave it others. False if memory ran out. */
bool draft_append(struct draft *draft, struct line *line);

/* How many of the line's tiles the draft has already. A blank counts as one tile. */
size_t draft_count_repeats(const struct draft *draft, const struct line *line);

static inline bool draft_has_repeats(const struct draft *draft)
{
    return draft->distinct + draft->blanks < draft->cells.count;
}

/* Whether it has a blank, or a short row that leaves room for one. */
static inline bool draft_has_blank(const struct draft *draft)
{
    return draft->blanks > 0 || draft->cells.count < draft->rows * draft->width;
}

/* Whether it holds each tile from 1 up, once. It may lack a blank. */
static inline bool draft_is_whole(const struct draft *draft)
{
    return draft->distinct == draft->highest && !draft_has_repeats(draft);
}

#endif
