/* Characters as tokens: cells, and the punctuation between them. */
#ifndef FIFTEEN_TEXT_TOKEN_H
#define FIFTEEN_TEXT_TOKEN_H

#include "text/source.h"

enum token {
    /* What may stand between the cells of a row, weakest first. */
    TOKEN_TAB,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_BAR,

    TOKEN_CELL,
    TOKEN_HASH, /* Standing alone, so either a blank or the start of a comment. */
    TOKEN_COMMENT,
    TOKEN_SLASH,
    TOKEN_LAYER, /* Two slashes or more, so either a layer's end or the start of a comment. */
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
    CELL_NUMBER, /* Whole and not negative, however it is written. */
    CELL_MARK,   /* A blank that is not written as 0. */
    CELL_WORD,
};

/* What may be one cell of a board, with all that the rules for shape and the errors need. */
struct text_cell {
    uint64_t line;
    uint32_t column;
    uint32_t value;             /* 0 unless a number; too high a number is MAX_TILE + 1. */
    uint8_t before[SEPARATORS]; /* How many of each separator lead up to it. */
    uint8_t after;              /* How many of any kind follow it. */
    uint8_t kind;
    uint8_t length; /* In characters, up to 255. */
    bool starts_row;
    bool after_gap;            /* An empty line comes before its row. */
    bool before_dash;          /* It is digits, and a dash joins it to more of them. */
    uint8_t layers;            /* How many levels of layers begin with its row. */
    char text[CELL_TEXT_SIZE]; /* UTF-8. A longer one ends in "...". */
};

/* Stores every token's place in `cell`, and the rest of it for a cell, a hash or a colon. */
enum token token_read(struct source *source, struct text_cell *cell);

/* Makes one word of a cell, the dash after it and the next cell. */
void cell_join(struct text_cell *cell, const struct text_cell *next);

/* Reads 7, and also 7.0 and 7.000e+00, as programs for numbers save it. Too high a number gives
 * MAX_TILE + 1. */
bool token_whole_number(const char *text, uint32_t *value);

static inline bool cell_is_blank(const struct text_cell *cell)
{
    return cell->kind != CELL_WORD && cell->value == 0;
}

/* A Varikon block's colours count as a number: its home, from 1. */
static inline bool cell_is_block(const struct text_cell *cell)
{
    return cell->kind == CELL_NUMBER && cell->length == 3 && cell->text[0] >= 'A';
}

/* Whether the "#" that comes next begins a spreadsheet's failed cell, such as #N/A, rather than a
 * comment. It looks ahead, so the source must not be a stream. */
bool token_is_failed_cell(struct source ahead);

#endif
