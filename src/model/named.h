/* The puzzles that have names of their own. */
#ifndef FIFTEEN_MODEL_NAMED_H
#define FIFTEEN_MODEL_NAMED_H

#include "model/puzzle.h"

/* The 2x2x2 box, and the 20 corner and edge cells of a 3x3x3 cube, in the cube's order. */
fifteen_status named_varikon(fifteen_context *context, fifteen_puzzle **puzzle);
fifteen_status named_large_varikon(fifteen_context *context, fifteen_puzzle **puzzle);
/* 4x4, with its first and last cells joined. */
fifteen_status named_coiled(fifteen_context *context, fifteen_puzzle **puzzle);
fifteen_status named_petersen(fifteen_context *context, fifteen_puzzle **puzzle);
fifteen_status named_theta0(fifteen_context *context, fifteen_puzzle **puzzle);
/* With one axis, a cycle. */
fifteen_status named_torus(fifteen_context *context, const struct sides *sides,
                           fifteen_puzzle **puzzle);

/* Whether a cell of a 3x3x3 box is a corner or an edge's middle, as those of varikon:3 are. */
static inline bool named_is_in_large_varikon(uint32_t cell)
{
    return (cell % 3 == 1) + (cell / 3 % 3 == 1) + (cell / 9 == 1) <= 1;
}

#endif
