/* The last stage of reading boards: checks that the cells hold the right tiles. An error stores its
 * line in `*line`. */
#ifndef FIFTEEN_TEXT_BOARD_VALIDATE_H
#define FIFTEEN_TEXT_BOARD_VALIDATE_H

#include "model/board.h"
#include "text/board/raw_board.h"

/* Succeeds if each cell is a number or a blank, and the blanks are written alike. */
fifteen_status tiles_check_spelling(const struct raw_board *raw, uint64_t *line);

/* On a grid or box that has no blank, turns the highest possible number, such as 16 on 4x4, into
 * one. */
void tiles_supply_blank(fifteen_board *board);

/* Checks that each tile from 1 up comes once, unless tiles may be identical, and that there is a
 * blank, unless the puzzle is a graph. */
fifteen_status tiles_check(const fifteen_board *board, const struct raw_board *raw,
                           bool identical_tiles, uint64_t *line);

/* Stores whether the board passes tiles_check() only if identical tiles are allowed. */
fifteen_status tiles_repeat(const fifteen_board *board, bool *identical_tiles);

/* Whether any cell is a Varikon block's colours, such as "RBB". */
bool has_varikon_block(const struct cell_list *cells);

/* Makes the board of a Varikon box that is given by its blocks' colours, if a real box could look
 * like that. */
fifteen_status read_varikon_board(const struct raw_board *raw, fifteen_board **board);

#endif
