/* The third stage of reading boards: splits the lines into entries, each a raw board or a JSON
 * record. */
#ifndef FIFTEEN_TEXT_BOARD_SPLIT_H
#define FIFTEEN_TEXT_BOARD_SPLIT_H

#include "text/board/disambiguate.h"
#include "text/board/raw_board.h"

struct board_splitter {
    struct lookahead lines;
    struct raw_board raw;
    struct stated_shape shape; /* The shape for boards that do not state their own. */
    fifteen_puzzle *sized;     /* The puzzle that a board last stated, or NULL. */
    bool identical_tiles;      /* Tiles may repeat, so a repeat does not begin a new board. */
    uint64_t line;             /* The line of the latest entry, or of its error. */
    bool found_entry;
    bool skipping;     /* The rest of a board that was refused is being skipped. */
    size_t flat_cells; /* If the entry just before was a flat list, its length. */
    /* The latest title since the entry before, if any. */
    uint64_t title_line;
    char title[CELL_TEXT_SIZE];
    size_t title_columns; /* If that title is a table's column headings, how many there are. */
};

void splitter_init(struct board_splitter *splitter, fifteen_context *context, struct source source);
void splitter_free(struct board_splitter *splitter);

/* Reads the next entry into `raw`, or sets `*is_record` and leaves the source at a record's first
 * key. Returns FIFTEEN_END when there are no more. */
fifteen_status splitter_next(struct board_splitter *splitter, bool *is_record);

#endif
