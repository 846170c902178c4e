/* Collects the steps of a proof as the items of the public API. A failed allocation is remembered
 * and later writing is dropped, so a method need not check. */
#ifndef FIFTEEN_EXPLAIN_PROOF_WRITER_H
#define FIFTEEN_EXPLAIN_PROOF_WRITER_H

#include "base/text.h"
#include "model/board.h"
#include "model/moves.h"

#include <fifteen/working.h>

/* A step's title, or one of its items. */
struct proof_entry {
    bool is_title;
    fifteen_item item; /* Its pointers are set by writer_finish(). */
    struct text text;  /* The item's text, then its formula or cells, each after a zero byte. */
    size_t cell_count;
    const char **cells;
    fifteen_board *board;
    fifteen_moves moves;
};

/* Start one as `struct proof_writer writer = {.context = context}`. */
struct proof_writer {
    fifteen_context *context;
    struct proof_entry *entries;
    size_t count;
    size_t capacity;
    struct proof_entry discarded; /* Takes what is written after a failure. */
    bool failed;
};

/* Each of these begins a step or an item, and returns its text, which is valid until the next
 * call. */
struct text *writer_step(struct proof_writer *writer);
struct text *writer_paragraph(struct proof_writer *writer);
struct text *writer_formula(struct proof_writer *writer, const char *name);

/* Begins a table. The three calls after it add its cells, row by row. */
void writer_table(struct proof_writer *writer, size_t columns);
struct text *writer_cell(struct proof_writer *writer);
void writer_word(struct proof_writer *writer, const char *word);
void writer_number(struct proof_writer *writer, uint64_t number);

/* These copy what they are given. */
void writer_board(struct proof_writer *writer, const char *name, const fifteen_board *board);
void writer_moves(struct proof_writer *writer, const char *name, const fifteen_board *start,
                  const uint8_t *steps, size_t count);

/* Completes the items, or reports the failure. */
fifteen_status writer_finish(struct proof_writer *writer);
void writer_free(struct proof_writer *writer);

#endif
