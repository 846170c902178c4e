/* Sequences of moves, and their notations. */
#ifndef FIFTEEN_MOVES_H
#define FIFTEEN_MOVES_H

#include <fifteen/board.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_moves fifteen_moves;

typedef enum fifteen_notation {
    FIFTEEN_NOTATION_TILE,    /* R2U2LD: the way the tile slides. */
    FIFTEEN_NOTATION_BLANK,   /* llddru: the way the blank goes. */
    FIFTEEN_NOTATION_NUMBERS, /* 12 11 15: the tile that slides. */
    FIFTEEN_NOTATION_CELLS,   /* 12-16 11-12: from cell, to cell. */
} fifteen_notation;

typedef enum fifteen_metric {
    FIFTEEN_METRIC_STM, /* Each tile's step counts. */
    FIFTEEN_METRIC_MTM, /* A straight push of several tiles counts once. */
} fifteen_metric;

void fifteen_moves_free(fifteen_moves *moves);
uint64_t fifteen_moves_length(const fifteen_moves *moves, fifteen_metric metric);

/* `start` is the board that the moves are played on. It may be NULL for the tile and blank
 * notations. Free the text with fifteen_text_free(). */
fifteen_status fifteen_moves_format(const fifteen_moves *moves, const fifteen_board *start,
                                    fifteen_notation notation, char **text);

/* Plays `count` single-tile moves, from the one at index `first`. An illegal move is named in the
 * error, and leaves the board as it was before the call. */
fifteen_status fifteen_board_play(fifteen_board *board, const fifteen_moves *moves, uint64_t first,
                                  uint64_t count);

FIFTEEN_END_API

#endif
