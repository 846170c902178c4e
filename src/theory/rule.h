/* The invariant of a grid with one blank and distinct tiles. A move is one swap and one step of the
 * blank, so the swaps that would sort a position and the blank's distance from home keep their sum
 * odd or even. Where both sides are at least 2, that is the only obstacle. */
#ifndef FIFTEEN_THEORY_RULE_H
#define FIFTEEN_THEORY_RULE_H

#include "model/grid_problem.h"
#include "theory/block_tree.h"
#include "theory/decomposition.h"

/* These are safe on any thread: they fail only with a bare FIFTEEN_NO_MEMORY, and allocate nothing
 * up to 64x64. */

/* The fewest swaps of any two cells, the blank's included, that would sort the position. */
fifteen_status parity_count_swaps(const struct grid_problem *problem, uint32_t *swaps);

/* Right for every rectangle, a single row or column included. */
fifteen_status parity_solvable(const struct grid_problem *problem, bool *solvable);

/* The one block, other than a cycle, whose blank cannot make every even permutation. */

enum { THETA0_TILES = 6 };

/* Whether round trips of the blank from the gate can turn one list of tiles into the other. The
 * lists go by the cells of the body. */
bool theta0_reaches(const struct block_tree *tree, const struct graph_block *block,
                    const uint32_t *tiles, const uint32_t *goal);

/* Whether tiles on any graph can reach their goal, with any blanks and colours. Everything here
 * takes linear time and is safe on any thread. */

/* Fails only with a bare FIFTEEN_NO_MEMORY. */
fifteen_status rule_decide(const struct graph_problem *problem, bool *reachable);

/* The same for zones that are already made: every zone must pass. */
bool rule_holds(const struct decomposition *parts);

/* Whether the zone holds the goal's tiles, in an order that it can turn into the goal's. */
bool rule_passes(const struct decomposition *parts, const struct puzzle_part *part);

/* The index of a tile that the first list has more of than the second, or NOWHERE. Blanks do not
 * count. The tile differs from the second list's at that index. */
uint32_t rule_find_surplus(const struct decomposition *parts, const uint32_t *tiles,
                           const uint32_t *others, uint32_t size);

/* A tile that the zone has twice in the goal, or 0. */
uint32_t rule_find_identical(const struct decomposition *parts, const struct puzzle_part *part);

/* The fewest swaps that sort a zone, which must hold the goal's tiles and no twins. */
uint32_t rule_count_swaps(const struct decomposition *parts, const struct puzzle_part *part);

#endif
