/* A draft: the rows that belong to one board, before its shape and tiles are checked. */
#ifndef FIFTEEN_TEXT_DRAFT_H
#define FIFTEEN_TEXT_DRAFT_H

#include "model/puzzle.h"
#include "text/line.h"

/* A shape that something other than the rows gives. */
struct stated_shape {
    const fifteen_puzzle *puzzle; /* Borrowed; NULL if there is none. */
    struct grid grid;             /* Its rows, through all its layers; or zero. */
    const char *by;               /* "the size", "the goal", ... */
    bool yields;                  /* To a board that names a puzzle other than a grid. */
    bool any_list;                /* With no puzzle: a flat list need not be square. */
};

static inline struct stated_shape stated_shape_of(const fifteen_puzzle *puzzle, const char *by)
{
    uint32_t width = puzzle->sides.along[0];
    return (struct stated_shape){puzzle, {width, puzzle->cell_count / width}, .by = by};
}

/* Reports that something else says another puzzle. */
fifteen_status stated_shape_fail(struct stated_shape shape, const fifteen_puzzle *other,
                                 const char *by);

/* Whether boards end when they have their number of cells, as their rows tell too little. */
static inline bool stated_shape_is_counted(struct stated_shape shape)
{
    return shape.puzzle && !puzzle_is_grid(shape.puzzle);
}

/* Whether boards are flat lists, however they are broken into rows. */
static inline bool stated_shape_is_list(struct stated_shape shape)
{
    return shape.puzzle && shape.puzzle->sides.axes == 1;
}

struct draft {
    fifteen_context *context;
    struct cells cells;
    uint64_t line; /* Where it begins, at its size if it has one. */
    struct stated_shape shape;
    bool has_size;      /* It states its shape itself, */
    bool has_lone_size; /* and by one number, which may have been meant as a count of boards. */
    bool is_column;     /* Its one row is written a cell to a line. */
    uint32_t next_row_number; /* If its rows have their numbers in front; otherwise 0. */
    size_t rows;
    size_t width; /* Of the longest row. */
    size_t blanks;
    size_t distinct; /* Tiles, blanks apart. */
    uint32_t highest;
    bool packed; /* Its cells were run together. */
    bool trailing_slash;
    uint8_t closed; /* How many lists of lists have ended since the last row. */
    bool after_gap; /* An empty line has come since the last row, */
    bool spaced;    /* or lies between two of them. */
    uint8_t *seen;  /* By tile: whether it is among the cells. */
    size_t seen_size;
};

/* Empties a draft, which begins life as `{.context = context}`. */
void draft_start(struct draft *draft, struct stated_shape shape);
void draft_free(struct draft *draft);

/* Takes the puzzle that the board itself states, which must agree with any that was given. */
fifteen_status draft_state_puzzle(struct draft *draft, const fifteen_puzzle *puzzle);

/* May take the line's cells, and leave it others. False if memory ran out. */
bool draft_append(struct draft *draft, struct line *line);

/* Forgets the first row. The draft must not be empty. */
void draft_drop_top_row(struct draft *draft);

static inline bool draft_has_seen(const struct draft *draft, uint32_t tile)
{
    return tile < draft->seen_size && draft->seen[tile];
}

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

static inline bool draft_has_begun(const struct draft *draft)
{
    return draft->rows > 0 || draft->has_size;
}

static inline bool draft_is_whole_with_blank(const struct draft *draft)
{
    return draft_has_blank(draft) && draft_is_whole(draft);
}

/* Whether it has its stated number of rows or, failing that, enough for a square. */
static inline bool draft_is_tall_enough(const struct draft *draft)
{
    return draft->rows >= (draft->shape.grid.height ? draft->shape.grid.height : draft->width);
}

#endif
