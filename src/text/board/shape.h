/* From a draft to a grid of cells: the rules for shape. */
#ifndef FIFTEEN_TEXT_BOARD_SHAPE_H
#define FIFTEEN_TEXT_BOARD_SHAPE_H

#include "model/board.h"
#include "text/board/raw_board.h"

/* What lasts from one board of an input to the next. */
struct shaper {
    fifteen_puzzle *puzzle; /* The latest, which the next board most likely shares; or NULL. */
    bool numbered;          /* The latest board had its line's number in front. */
    uint64_t line;          /* Of the latest error. */
};

/* Lays out the draft's cells, with a blank wherever one is missing from a short row. */
fifteen_status shape_board(struct shaper *shaper, const struct raw_board *raw,
                           fifteen_board **board);

/* Takes empty lines for the ends of layers, if they divide the rows evenly into runs of two or
 * more. Rows that make a square, or that something else gives a shape, are left as they are. */
void layers_mark_gaps(struct raw_board *raw);

#endif
