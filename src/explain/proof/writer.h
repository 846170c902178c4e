/* The sheet that a working is written on. A failed allocation is remembered and later writing is
 * dropped, so a method need not check. */
#ifndef FIFTEEN_EXPLAIN_PROOF_WRITER_H
#define FIFTEEN_EXPLAIN_PROOF_WRITER_H

#include "base/text.h"
#include "model/board.h"
#include "model/moves.h"

#include <fifteen/working.h>

/* A step's title, or one of its items. */
struct mark {
    bool is_title;
    fifteen_item item; /* Its pointers are set when the sheet is finished. */
    struct text text;  /* Then the formula or the table's cells, each after a zero byte. */
    size_t cell_count;
    const char **cells;
    fifteen_board *board;
    fifteen_moves moves;
};

/* Start one as `struct sheet sheet = {.context = context}`. */
struct sheet {
    fifteen_context *context;
    struct mark *marks;
    size_t count;
    size_t capacity;
    struct mark spoilt; /* Takes what is written after a failure. */
    bool failed;
};

/* Each of these begins something, and returns its text, to be written before the next call. */
struct text *sheet_step(struct sheet *sheet);
struct text *sheet_paragraph(struct sheet *sheet);
struct text *sheet_formula(struct sheet *sheet, const char *name);

/* The cells follow, row by row. */
void sheet_table(struct sheet *sheet, size_t columns);
struct text *sheet_cell(struct sheet *sheet);
void sheet_word(struct sheet *sheet, const char *word);
void sheet_number(struct sheet *sheet, uint64_t number);

/* These copy what they are given. */
void sheet_board(struct sheet *sheet, const char *name, const fifteen_board *board);
void sheet_moves(struct sheet *sheet, const char *name, const fifteen_board *start,
                 const uint8_t *steps, size_t count);

/* Completes the items, or reports the failure. */
fifteen_status sheet_finish(struct sheet *sheet);
void sheet_free(struct sheet *sheet);

#endif
