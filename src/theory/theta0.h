/* The one block, other than a cycle, whose blank cannot make every even permutation. */
#ifndef FIFTEEN_THEORY_THETA0_H
#define FIFTEEN_THEORY_THETA0_H

#include "theory/structure.h"

enum { THETA0_TILES = 6 };

/* Whether round trips of the blank from the gate can turn one list of tiles into the other. The
 * lists go by the cells of the body. */
bool theta0_reaches(const struct structure *structure, const struct block *block,
                    const uint32_t *tiles, const uint32_t *goal);

#endif
