/* Boards that give a Varikon box by the colours of its blocks. */
#ifndef FIFTEEN_TEXT_BLOCKS_H
#define FIFTEEN_TEXT_BLOCKS_H

#include "model/board.h"
#include "text/draft.h"

/* Whether any of the cells is a block's colours. */
bool blocks_are_among(const struct cells *cells);

/* Makes the board, on a puzzle of its own, if a real box could look like this. */
fifteen_status blocks_read(const struct draft *draft, fifteen_board **board);

#endif
