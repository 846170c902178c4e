/* The fourth stage of reading boards: infers a raw board's shape, and places its cells. */
#ifndef FIFTEEN_TEXT_BOARD_SHAPE_H
#define FIFTEEN_TEXT_BOARD_SHAPE_H

#include "model/board.h"
#include "text/board/raw_board.h"

/* What lasts from one board of an input to the next. */
struct shaper {
    fifteen_puzzle *puzzle; /* The latest, which the next board most likely shares; or NULL. */
    bool numbered;          /* The latest board had its line's number in front. */
    uint64_t line;          /* The line of the latest error. */
};

/* Makes a board of the raw board's cells, with a blank wherever one is missing from a short row. */
fifteen_status shape_board(struct shaper *shaper, const struct raw_board *raw,
                           fifteen_board **board);

/* Treats empty lines as the ends of layers, if they divide the rows evenly into runs of two or
 * more. Rows that make a square, or whose shape is stated, are left as they are. */
void layers_mark_gaps(struct raw_board *raw);

#endif
