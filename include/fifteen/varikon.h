/* The Varikon box by its colours. The reader makes such a board from text like
 * "RBB BBB/RRB BRB//RBR BBR/RRR 0", which names each block by its right, top and front faces. Its
 * puzzle has the named goals "blue" and "red", and no others. Nothing here is the caller's to free;
 * as fifteen.h has it, these calls share the context's one thread. */
#ifndef FIFTEEN_VARIKON_H
#define FIFTEEN_VARIKON_H

#include <fifteen/board.h>

FIFTEEN_BEGIN_API

/* The one colour in which the box can be solved, "blue" or "red", which is also its default goal.
 * NULL for any board that was not given by its colours. */
const char *fifteen_varikon_colour(const fifteen_board *board);

/* If the puzzle is such a box and the tile one of its blocks, stores a name such as "RBB" and
 * returns true. */
bool fifteen_varikon_block(const fifteen_puzzle *puzzle, uint32_t tile, char name[4]);

FIFTEEN_END_API

#endif
