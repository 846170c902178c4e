/* What boards are read into: lines of cells, and the raw boards that the lines are collected in. */
#ifndef FIFTEEN_TEXT_BOARD_RAW_BOARD_H
#define FIFTEEN_TEXT_BOARD_RAW_BOARD_H

#include "base/text.h"
#include "model/puzzle.h"
#include "text/token.h"

/* The first stage of reading boards: groups tokens into lines of cells. A "line" here is a line of
 * text or an innermost bracketed list, without its label and comment. It holds one row of a board,
 * or a whole board. */

struct cell_list {
    struct text_cell *at;
    size_t count;
    size_t capacity;
};

/* Makes room for `count` cells in all; false if memory ran out. */
bool cells_reserve(const fifteen_context *context, struct cell_list *cells, size_t count);
/* Keeps only `count` cells from index `first`, the first of which then starts a row. */
void cells_keep(struct cell_list *cells, size_t first, size_t count);
/* How many cells the row that starts at index `first` has. */
size_t cells_row_length(const struct cell_list *cells, size_t first);

struct cell_counts {
    size_t numbers;
    size_t words;
    size_t blanks; /* Marks and zeros. The zeros also count as numbers. */
    size_t rows;
    uint32_t highest;
    bool prose; /* Some word has three letters or more, so it is unlikely to be a mistyped tile. */
};

struct cell_counts cells_count_kinds(const struct text_cell *first, size_t count);
/* Whether the cells read as a title or a label, rather than as tiles with a typing mistake. */
bool cells_are_text(const struct text_cell *first, size_t count);

/* The side of a square of that many cells, at least 2x2; or 0. */
uint32_t square_side(size_t cells);

enum line_kind {
    LINE_CELLS,
    LINE_EMPTY,
    LINE_RECORD, /* The source stands at a JSON object's first key. */
    LINE_TOO_LONG,
    LINE_NO_MEMORY,
    LINE_END,
};

struct line {
    enum line_kind kind;
    uint64_t number;
    struct cell_list cells;
    /* How many of the last cells are a lone '#' and the numbers after it, which may be a comment.
     */
    size_t maybe_comment;
    /* The puzzle's name in front of the cells, with its NUL; or empty. */
    struct text puzzle;
    char label[CELL_TEXT_SIZE]; /* The first word of a label that was dropped, if any. */
    bool trailing_slash;
    bool packed;     /* Its cells were run together, as in "724506831", and have been split. */
    bool nested;     /* It is a list within a list. */
    bool closes;     /* It ends a list of lists. */
    bool closes_all; /* That list is the outermost. */
};

/* The puzzle that is named in front of the line, or NULL. */
static inline const char *line_puzzle(const struct line *line)
{
    return line->puzzle.length > 0 ? line->puzzle.bytes : NULL;
}

/* Sets the puzzle's name. On failure, the line's kind says why. */
void line_set_puzzle(struct line *line, const char *name);

struct scanner {
    fifteen_context *context;
    struct source source;
    size_t depth;     /* How many brackets are open. */
    bool in_list;     /* The latest bracket was an opening one, so line ends are only spaces. */
    bool has_content; /* This line of text has had more than separators on it. */
    bool skip_rest;   /* This line of text was refused, so its rest is to be skipped. */
};

/* Reads the next line into `line`, reusing its memory. Lines with only a comment or a table's
 * border are skipped. */
void line_read(struct scanner *scanner, struct line *line);

/* A raw board: the rows that belong to one board, before its shape is inferred and its tiles are
 * validated. */

/* A shape that is stated rather than inferred from the rows: by an option, a size, a name or the
 * goal. */
struct stated_shape {
    const fifteen_puzzle *puzzle; /* Borrowed; NULL if there is none. */
    struct grid grid;             /* Its width, and its number of rows over all layers; or zero. */
    const char *by;               /* What stated it, for messages: "the size", "the goal", ... */
    bool yields;                  /* A board that names a puzzle other than a grid overrides it. */
    bool any_list;                /* With no puzzle: a flat list need not be square. */
};

static inline struct stated_shape stated_shape_of(const fifteen_puzzle *puzzle, const char *by)
{
    uint32_t width = puzzle->sides.along[0];
    return (struct stated_shape){puzzle, {width, puzzle->cell_count / width}, .by = by};
}

/* Reports that `by` states a different puzzle. */
fifteen_status stated_shape_fail(struct stated_shape shape, const fifteen_puzzle *other,
                                 const char *by);

/* Whether a board ends when it has its number of cells, because its rows say too little about its
 * shape. */
static inline bool stated_shape_is_counted(struct stated_shape shape)
{
    return shape.puzzle && !puzzle_is_grid(shape.puzzle);
}

/* Whether boards are flat lists, however they are broken into rows. */
static inline bool stated_shape_is_list(struct stated_shape shape)
{
    return shape.puzzle && shape.puzzle->sides.axes == 1;
}

struct raw_board {
    fifteen_context *context;
    struct cell_list cells;
    uint64_t line; /* The line where it begins, which is that of its size if it has one. */
    struct stated_shape shape;
    bool has_size; /* It states its own shape. */
    /* It does so by one number, which may have been meant as a count of boards. */
    bool has_lone_size;
    bool is_column; /* Its one row is written a cell to a line. */
    /* The number expected in front of the next row, if the rows are numbered; otherwise 0. */
    uint32_t next_row_number;
    size_t rows;
    size_t width; /* The length of the longest row. */
    size_t blanks;
    size_t distinct; /* How many different tiles it has, not counting blanks. */
    uint32_t highest;
    bool packed; /* Its cells were run together. */
    bool trailing_slash;
    uint8_t closed; /* How many lists of lists have ended since the last row. */
    bool after_gap; /* An empty line has come since the last row. */
    bool spaced;    /* An empty line lies between two of its rows. */
    uint8_t *seen;  /* By tile: whether it is among the cells. */
    size_t seen_size;
};

/* Empties a raw board for reuse. Initialize a new one as `{.context = context}`. */
void raw_board_start(struct raw_board *raw, struct stated_shape shape);
void raw_board_free(struct raw_board *raw);

/* Takes the puzzle that the board itself states, which must agree with any that was given. */
fifteen_status raw_board_state_puzzle(struct raw_board *raw, const fifteen_puzzle *puzzle);

/* Appends the line's rows. It may swap its list of cells with the line's. Returns false if memory
 * ran out. */
bool raw_board_append(struct raw_board *raw, struct line *line);

static inline bool raw_board_has_seen(const struct raw_board *raw, uint32_t tile)
{
    return tile < raw->seen_size && raw->seen[tile];
}

/* How many of the line's tiles the raw board already has. All the blanks count as one tile. */
size_t raw_board_count_repeats(const struct raw_board *raw, const struct line *line);

static inline bool raw_board_has_repeats(const struct raw_board *raw)
{
    return raw->distinct + raw->blanks < raw->cells.count;
}

/* Whether it has a blank, or a short row that leaves room for one. */
static inline bool raw_board_has_blank(const struct raw_board *raw)
{
    return raw->blanks > 0 || raw->cells.count < raw->rows * raw->width;
}

/* Whether it holds each tile from 1 up, once. It may lack a blank. */
static inline bool raw_board_is_whole(const struct raw_board *raw)
{
    return raw->distinct == raw->highest && !raw_board_has_repeats(raw);
}

static inline bool raw_board_has_begun(const struct raw_board *raw)
{
    return raw->rows > 0 || raw->has_size;
}

static inline bool raw_board_is_whole_with_blank(const struct raw_board *raw)
{
    return raw_board_has_blank(raw) && raw_board_is_whole(raw);
}

/* Whether it has its stated number of rows or, failing that, enough for a square. */
static inline bool raw_board_is_tall_enough(const struct raw_board *raw)
{
    return raw->rows >= (raw->shape.grid.height ? raw->shape.grid.height : raw->width);
}

/* Headings are numbers above or beside a board's rows that look like tiles: a size such as "3 2",
 * or the row and column numbers that pandas and R give a table. They are recognised by repeating
 * the real tiles, so none of this applies to a board with identical tiles. */

/* Whether the cells count up, as "0 1 2", "V1 V2 V3" and "A B C" do. */
bool headings_count_up(const struct text_cell *first, size_t count);

/* If the line has its number in front, under headings for the other columns, drops the number and
 * the headings. `titles` is how many headings the line before had, if it was a title. */
void headings_drop_row_number(struct raw_board *raw, struct line *line, size_t titles);

/* Whether the line belongs to the raw board, because all that it repeats is a first row of
 * headings. */
bool headings_explain_repeats(const struct raw_board *raw, const struct line *line);

/* Whether the first row is two sides, in either order, and the others are a board of that size. */
bool headings_give_size(const struct raw_board *raw);

/* Drops the first row if it is headings or a size, and the others are a whole board. */
fifteen_status headings_drop(struct raw_board *raw);

#endif
