/* Whether a board's cells hold the tiles that they should. Errors store their line. */
#ifndef FIFTEEN_TEXT_BOARD_VALIDATE_H
#define FIFTEEN_TEXT_BOARD_VALIDATE_H

#include "model/board.h"
#include "text/board/raw_board.h"

/* Succeeds if each cell is a number or a blank, and the blanks are written alike. */
fifteen_status tiles_check_spelling(const struct raw_board *raw, uint64_t *line);

/* On a grid or box with no blank, the number that fills it up, such as 16 on 4x4, becomes one. */
void tiles_supply_blank(fifteen_board *board);

/* Succeeds if each tile from 1 up comes once, unless there are colours, and if there is a blank,
 * unless the puzzle is a graph. */
fifteen_status tiles_check(const fifteen_board *board, const struct raw_board *raw,
                           bool identical_tiles, uint64_t *line);

/* Whether a board passes tiles_check() only with colours. */
fifteen_status tiles_repeat(const fifteen_board *board, bool *identical_tiles);

/* Boards that give a Varikon box by the colours of its blocks. */

/* Whether any of the cells is a block's colours. */
bool has_varikon_block(const struct cell_list *cells);

/* Makes the board, on a puzzle of its own, if a real box could look like this. */
fifteen_status read_varikon_board(const struct raw_board *raw, fifteen_board **board);

#endif
