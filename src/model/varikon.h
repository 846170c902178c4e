/* The Varikon box as its owner sees it. Opposite faces of a block differ and blocks cannot turn, so
 * the colours that a block shows name its home: the corner in which it shows only blue. Its home in
 * red is the opposite corner. Tiles are numbered in the order of their homes in blue. */
#ifndef FIFTEEN_MODEL_VARIKON_H
#define FIFTEEN_MODEL_VARIKON_H

#include "model/board.h"

/* A corner's index has a bit for each axis, set at the right, at the bottom and at the back. */
enum { VARIKON_CORNERS = 8, VARIKON_AXES = 3, BLOCK_NAME_SIZE = VARIKON_AXES + 1 };

/* Stores the home in blue of a block that is named by the colours of its right, top and front
 * faces, such as "RBB". False if the text is no such name. */
bool varikon_parse_block(const char *text, uint32_t *home);

/* Only for a puzzle whose blocks are known by their colours. */
static inline uint32_t varikon_tile(const fifteen_puzzle *puzzle, uint32_t home)
{
    return home == puzzle->spare_corner ? BLANK : home + (home < puzzle->spare_corner);
}

/* Lays out the goal "blue" or "red". */
fifteen_status varikon_goal(const fifteen_puzzle *puzzle, const char *colour, fifteen_board **goal);

#endif
