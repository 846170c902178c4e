/* Whether a board's cells hold the tiles that they should. Errors store their line. */
#ifndef FIFTEEN_TEXT_TILES_H
#define FIFTEEN_TEXT_TILES_H

#include "model/board.h"
#include "text/draft.h"

/* Succeeds if each cell is a number or a blank, and the blanks are written alike. */
fifteen_status tiles_check_spelling(const struct draft *draft, uint64_t *line);

/* On a grid or box with no blank, the number that fills it up, such as 16 on 4x4, becomes one. */
void tiles_supply_blank(fifteen_board *board);

/* Succeeds if each tile from 1 up comes once, unless there are colours, and if there is a blank,
 * unless the puzzle is a graph. */
fifteen_status tiles_check(const fifteen_board *board, const struct draft *draft, bool colours,
                           uint64_t *line);

/* Whether a board passes tiles_check() only with colours. */
fifteen_status tiles_are_colours(const fifteen_board *board, bool *colours);

#endif
