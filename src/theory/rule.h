/* Whether a board can reach its goal: by parity on a grid, and by the general rule on any graph.
 *
 * Everything here takes linear time and is safe on any thread. The only failure is
 * FIFTEEN_NO_MEMORY, which sets no message. */
#ifndef FIFTEEN_THEORY_RULE_H
#define FIFTEEN_THEORY_RULE_H

#include "model/grid_problem.h"

#include "theory/decomposition.h"

/* For a grid with one blank and distinct tiles. A move is one swap and one step of the blank, so it
 * keeps the parity of (the swaps that would sort the board) + (the blank's distance from home).
 * Where both sides are at least 2, the board is solvable exactly when that sum is even. In a single
 * row or column the tiles must be in order. Allocates nothing up to 64x64. */
fifteen_status parity_solvable(const struct grid_problem *problem, bool *solvable);

/* The fewest swaps of any two cells, the blank's included, that would sort the board. */
fifteen_status parity_count_swaps(const struct grid_problem *problem, uint32_t *swaps);

/* For any graph, with any number of blanks and with identical tiles. */
fifteen_status rule_decide(const struct graph_problem *problem, bool *reachable);

/* The same, given the decomposition: every part must pass. */
bool rule_holds(const struct decomposition *parts);

/* Whether a part holds the goal's tiles, in an order that its group can turn into the goal's. */
bool rule_passes(const struct decomposition *parts, const struct puzzle_part *part);

/* The index of a tile that the first list has more of than the second, or NOWHERE. Blanks do not
 * count. The tile differs from the second list's at that index. */
uint32_t rule_find_surplus(const struct decomposition *parts, const uint32_t *tiles,
                           const uint32_t *others, uint32_t size);

/* A tile that the part has twice in the goal, or 0. */
uint32_t rule_find_identical(const struct decomposition *parts, const struct puzzle_part *part);

/* The fewest swaps that sort a part, which must hold the goal's tiles, all distinct. */
uint32_t rule_count_swaps(const struct decomposition *parts, const struct puzzle_part *part);

/* θ0 is the one block, other than a cycle, on which a blank cannot make every even permutation. */
enum { THETA0_TILES = 6, THETA0_ORDER = 120 };

/* Whether round trips of the blank from the gate of a θ0 block can turn one list of tiles into the
 * other. The lists are in the order of the block's body. */
bool theta0_reaches(const struct block_tree *tree, const struct graph_block *block,
                    const uint32_t *tiles, const uint32_t *goal);

#endif
