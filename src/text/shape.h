/* From a draft to a grid of cells: the rules for shape. */
#ifndef FIFTEEN_TEXT_SHAPE_H
#define FIFTEEN_TEXT_SHAPE_H

#include "model/board.h"
#include "text/draft.h"

/* What lasts from one board of an input to the next. */
struct shaper {
    fifteen_puzzle *puzzle; /* The latest, which the next board most likely shares; or NULL. */
    bool numbered;          /* The latest board had its line's number in front. */
    uint64_t line;          /* Of the latest error. */
};

/* Lays out the draft's cells, with a blank wherever one is missing from a short row. */
fifteen_status shape_board(struct shaper *shaper, const struct draft *draft, fifteen_board **board);

#endif
