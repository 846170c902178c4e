/* Lines as entries: the rules for where one board ends and the next begins. */
#ifndef FIFTEEN_TEXT_GATHER_H
#define FIFTEEN_TEXT_GATHER_H

#include "text/draft.h"
#include "text/lookahead.h"

struct gatherer {
    struct lookahead lines;
    struct draft draft;
    struct stated_shape shape; /* For boards that state none. */
    fifteen_puzzle *sized;     /* The latest that a board did state, or NULL. */
    bool colours;              /* Tiles may repeat, so a repeat does not begin a new board. */
    uint64_t line;             /* Of the latest entry, or of its error. */
    bool found_entry;
    bool skipping;     /* The rest of a board that was refused. */
    size_t flat_cells; /* If the entry just before was a flat list, its length. */
    /* The latest title since the entry before, if any. */
    uint64_t title_line;
    char title[CELL_TEXT_SIZE];
    size_t title_columns; /* If it is the headings of a table's columns, how many. */
};

void gatherer_init(struct gatherer *gatherer, fifteen_context *context, struct source source);
void gatherer_free(struct gatherer *gatherer);

/* Reads the next entry into the draft, or sets `*is_record` and leaves the source at a record's
 * first key. Gives FIFTEEN_END when there are no more. */
fifteen_status gatherer_next(struct gatherer *gatherer, bool *is_record);

#endif
