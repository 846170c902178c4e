/* Whether tiles on any graph can reach their goal, with any blanks and colours. Everything here
 * takes linear time and is safe on any thread. */
#ifndef FIFTEEN_THEORY_RULE_H
#define FIFTEEN_THEORY_RULE_H

#include "theory/zones.h"

/* Fails only with a bare FIFTEEN_NO_MEMORY. */
fifteen_status rule_decide(const struct graph_problem *problem, bool *reachable);

/* The same for zones that are already made: every zone must pass. */
bool rule_holds(const struct zones *zones);

/* Whether the zone holds the goal's tiles, in an order that it can turn into the goal's. */
bool rule_passes(const struct zones *zones, const struct zone *zone);

/* The index of a tile that the first list has more of than the second, or NOWHERE. Blanks do not
 * count. The tile differs from the second list's at that index. */
uint32_t rule_find_surplus(const struct zones *zones, const uint32_t *tiles, const uint32_t *others,
                           uint32_t size);

/* A tile that the zone has twice in the goal, or 0. */
uint32_t rule_find_twin(const struct zones *zones, const struct zone *zone);

/* The fewest swaps that sort a zone, which must hold the goal's tiles and no twins. */
uint32_t rule_count_swaps(const struct zones *zones, const struct zone *zone);

#endif
