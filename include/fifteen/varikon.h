/* The Varikon box by its colours. The reader makes such a board from text like
 * "RBB BBB/RRB BRB//RBR BBR/RRR 0", which names each block by its right, top and front faces. Its
 * puzzle has the named goals "blue" and "red", and no others. */
#ifndef FIFTEEN_VARIKON_H
#define FIFTEEN_VARIKON_H

#include <fifteen/moves.h>

FIFTEEN_BEGIN_API

/* The one colour in which the box can be solved, "blue" or "red", which is also its default goal.
 * NULL for any board that was not given by its colours. */
const char *fifteen_varikon_colour(const fifteen_board *board);

/* If the puzzle is such a box and the tile one of its blocks, stores a name such as "RBB" and
 * returns true. */
bool fifteen_varikon_block(const fifteen_puzzle *puzzle, uint32_t tile, char name[4]);

/* Why the box can be solved in that colour alone, in whole sentences that are valid for ever. NULL
 * for any board that was not given by its colours. */
const char *fifteen_varikon_reason(const fifteen_board *board);

/* Writes a line for each move, such as "Slide the front top left block (RBB) down". The box may be
 * given by colours or by numbers. On any other puzzle it succeeds, and stores NULL. */
fifteen_status fifteen_varikon_words(const fifteen_moves *moves, const fifteen_board *start,
                                     char **text);

FIFTEEN_END_API

#endif
