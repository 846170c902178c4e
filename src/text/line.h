/* Tokens as lines. A "line" here is a line of text or an innermost bracketed list, without its
 * label and comment: one row of a board, or a whole board. */
#ifndef FIFTEEN_TEXT_LINE_H
#define FIFTEEN_TEXT_LINE_H

#include "base/text.h"
#include "text/cells.h"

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
    struct cells cells;
    /* How many of the last cells are a lone '#' and the numbers after it, which may be a comment.
     */
    size_t doubtful;
    struct text puzzle;         /* The name in front, with its NUL; or empty. */
    char label[CELL_TEXT_SIZE]; /* The first word of a label that was dropped, if any. */
    bool trailing_slash;
    bool packed;     /* Its cells were run together, and have been parted. */
    bool nested;     /* It is a list within a list. */
    bool closes;     /* It ends a list of lists, */
    bool closes_all; /* and the outermost. */
};

/* The puzzle that is named in front of the line, or NULL. */
static inline const char *line_puzzle(const struct line *line)
{
    return line->puzzle.length > 0 ? line->puzzle.bytes : NULL;
}

struct scanner {
    fifteen_context *context;
    struct source source;
    size_t depth;   /* Of brackets. */
    bool in_list;   /* The latest bracket was an opening one, so line ends are only spaces. */
    bool inked;     /* This line of text has had more than separators on it. */
    bool skip_rest; /* Of this line of text, which was refused. */
};

/* Reads into `line`, reusing its memory. Lines that hold only a comment or a rule are skipped. */
void line_read(struct scanner *scanner, struct line *line);

#endif
