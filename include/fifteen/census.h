/* A census counts every board that can reach a goal, by its distance from the goal. It is the
 * caller's to free, and owns its boards; fifteen.h has the rules for threads. */
#ifndef FIFTEEN_CENSUS_H
#define FIFTEEN_CENSUS_H

#include <fifteen/moves.h>

FIFTEEN_BEGIN_API

typedef struct fifteen_census fifteen_census;

typedef struct fifteen_census_options {
    size_t struct_size;
    /* How distances are counted. FIFTEEN_METRIC_MTM needs a grid or box, and gives
     * FIFTEEN_UNSUPPORTED on any other puzzle. */
    fifteen_metric metric;
} fifteen_census_options;

/* Searches breadth first, in single-tile moves, on all the context's threads. The goal may have
 * several blanks and identical tiles, on up to 10,000 cells. If the search cannot fit, it gives
 * FIFTEEN_MEMORY_LIMIT at once, and the error says how much it needs. After FIFTEEN_CANCELLED or
 * FIFTEEN_TIME_LIMIT there is still a census to free: it has the distances that were finished, and
 * no antipodes. */
fifteen_status fifteen_census_create(const fifteen_board *goal, const fifteen_limits *limits,
                                     fifteen_census **census);
/* The same, with options, which may be NULL. */
fifteen_status fifteen_census_create_with(const fifteen_board *goal,
                                          const fifteen_census_options *options,
                                          const fifteen_limits *limits, fifteen_census **census);
void fifteen_census_free(fifteen_census *census);

/* The metric in which its distances are counted. */
fifteen_metric fifteen_census_metric(const fifteen_census *census);
/* How many boards were counted, and the greatest distance among them. */
uint64_t fifteen_census_states(const fifteen_census *census);
size_t fifteen_census_farthest(const fifteen_census *census);
/* How many boards lie at each distance from 0 to the farthest. */
const uint64_t *fifteen_census_depths(const fifteen_census *census);
/* Up to 1000 antipodes (boards at the farthest distance), in turn from index 0, then NULL. They
 * are always the same ones. */
const fifteen_board *fifteen_census_antipode(const fifteen_census *census, size_t index);

FIFTEEN_END_API

#endif
