/* The first stage of reading boards: groups tokens into lines of cells. A "line" here is a line of
 * text or an innermost bracketed list, without its label and comment. It holds one row of a board,
 * or a whole board. */
#ifndef FIFTEEN_TEXT_BOARD_LINE_H
#define FIFTEEN_TEXT_BOARD_LINE_H

#include "base/text.h"
#include "text/token.h"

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

#endif
