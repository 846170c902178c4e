/* The lexer for boards: splits characters into cells and the punctuation between them. The other
 * readers use it for numbers and for telling comments from data. */
#ifndef FIFTEEN_TEXT_TOKEN_H
#define FIFTEEN_TEXT_TOKEN_H

#include "text/source.h"

enum token {
    /* The separators between the cells of a row, from the weakest to the strongest. */
    TOKEN_TAB,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_BAR,

    TOKEN_CELL,
    TOKEN_HASH, /* A lone '#': either a blank or the start of a comment. */
    TOKEN_COMMENT,
    TOKEN_SLASH,
    TOKEN_LAYER, /* Two or more slashes: either the end of a layer or the start of a comment. */
    TOKEN_COLON,
    TOKEN_QUOTE,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_RECORD, /* The brace that opens a JSON object. */
    TOKEN_NEWLINE,
    TOKEN_END,
};

enum { SEPARATORS = TOKEN_BAR + 1, CELL_TEXT_SIZE = 17 };

enum cell_kind {
    CELL_NUMBER, /* A whole number that is not negative, however it is written. */
    CELL_MARK,   /* A blank that is not written as 0, such as "x" or "null". */
    CELL_WORD,
};

/* A word that may be a cell of a board, with the context that shape inference and error messages
 * need. */
struct text_cell {
    uint64_t line;
    uint32_t column;
    /* 0 unless it is a number. A number that is too high is MAX_TILE + 1. */
    uint32_t value;
    uint8_t before[SEPARATORS]; /* How many separators of each kind come before it. */
    uint8_t after;              /* How many separators of any kind come after it. */
    uint8_t kind;
    uint8_t length; /* In characters, up to 255. */
    bool starts_row;
    bool after_gap;            /* An empty line comes before its row. */
    bool before_dash;          /* It is digits followed by a dash and more digits. */
    uint8_t layers;            /* How many levels of layers (of a box) begin at its row. */
    char text[CELL_TEXT_SIZE]; /* UTF-8. A longer one ends in "...". */
};

/* Reads the next token. Stores its line and column in `cell`, and for a cell, hash or colon the
 * other fields too. */
enum token token_read(struct source *source, struct text_cell *cell);

/* Makes one word of a cell, the dash after it and the next cell. */
void cell_join(struct text_cell *cell, const struct text_cell *next);

/* Reads a whole number: 7, or 7.0 and 7.000e+00 as numerical programs write it. A number that is
 * too high is stored as MAX_TILE + 1. */
bool token_whole_number(const char *text, uint32_t *value);

static inline bool cell_is_blank(const struct text_cell *cell)
{
    return cell->kind != CELL_WORD && cell->value == 0;
}

/* Whether the cell is a Varikon block's colours, such as "RBB". Its value is then the block's home
 * corner, from 1. */
static inline bool cell_is_block(const struct text_cell *cell)
{
    return cell->kind == CELL_NUMBER && cell->length == 3 && cell->text[0] >= 'A';
}

/* Whether the "#" that comes next begins a spreadsheet's error value, such as #N/A, rather than a
 * comment. It looks ahead, so the source must not be a stream. */
bool token_is_failed_cell(struct source ahead);

#endif
