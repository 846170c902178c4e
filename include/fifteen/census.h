/* Counting every board that can reach a goal, by its distance in single-tile moves. As fifteen.h
 * has it, a census is the caller's to free, owns its boards, and shares its context's one
 * thread. */
#ifndef FIFTEEN_CENSUS_H
#define FIFTEEN_CENSUS_H

#include <fifteen/board.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_census fifteen_census;

/* Searches breadth first, on all the context's threads. The goal may have any blanks and colours,
 * on up to 10,000 cells. If the search cannot fit, it gives FIFTEEN_MEMORY_LIMIT at once, and the
 * error says how much it needs. After FIFTEEN_CANCELLED or FIFTEEN_TIME_LIMIT there is still a
 * census to free: it has the distances that were finished, and no antipodes. */
fifteen_status fifteen_census_create(const fifteen_board *goal, const fifteen_limits *limits,
                                     fifteen_census **census);
void fifteen_census_free(fifteen_census *census);

/* How many boards were counted, and the greatest distance among them. */
uint64_t fifteen_census_states(const fifteen_census *census);
size_t fifteen_census_farthest(const fifteen_census *census);
/* How many boards lie at each distance from 0 to the farthest. */
const uint64_t *fifteen_census_depths(const fifteen_census *census);
/* Up to 1000 of the farthest boards, in turn from index 0, then NULL. They are always the same
 * ones. */
const fifteen_board *fifteen_census_antipode(const fifteen_census *census, size_t index);

FIFTEEN_END_API

#endif
