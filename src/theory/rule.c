#include "theory/rule.h"

#include "theory/ring.h"
#include "theory/theta0.h"

#include <string.h>

static void clear_scratch(const struct zones *zones, const uint32_t *tiles, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        zones->scratch[tiles[i]] = 0;
}

uint32_t rule_find_surplus(const struct zones *zones, const uint32_t *tiles, const uint32_t *others,
                           uint32_t size)
{
    uint32_t *unmatched = zones->scratch;
    for (uint32_t i = 0; i < size; i++)
        unmatched[others[i]] += others[i] != tiles[i];
    uint32_t surplus = NOWHERE;
    for (uint32_t i = 0; i < size && surplus == NOWHERE; i++) {
        if (tiles[i] == 0 || tiles[i] == others[i])
            continue;
        if (unmatched[tiles[i]] == 0)
            surplus = i;
        else
            unmatched[tiles[i]]--;
    }
    clear_scratch(zones, others, size);
    return surplus;
}

uint32_t rule_find_twin(const struct zones *zones, const struct zone *zone)
{
    const uint32_t *goal = zones->goal.tiles + zone->first;
    uint32_t twin = 0;
    for (uint32_t i = 0; i < zone->size && twin == 0; i++)
        if (zones->scratch[goal[i]]++ > 0)
            twin = goal[i];
    clear_scratch(zones, goal, zone->size);
    return twin;
}

uint32_t rule_count_swaps(const struct zones *zones, const struct zone *zone)
{
    const uint32_t *tiles = zones->start.tiles + zone->first;
    const uint32_t *goal = zones->goal.tiles + zone->first;
    uint32_t *usurper = zones->scratch;
    for (uint32_t i = 0; i < zone->size; i++)
        usurper[goal[i]] = tiles[i];
    uint32_t cycles = 0;
    for (uint32_t i = 0; i < zone->size; i++) {
        cycles += usurper[goal[i]] != 0;
        for (uint32_t tile = goal[i]; usurper[tile] != 0;) {
            uint32_t next = usurper[tile];
            usurper[tile] = 0;
            tile = next;
        }
    }
    return zone->size - cycles;
}

bool rule_passes(const struct zones *zones, const struct zone *zone)
{
    const uint32_t *tiles = zones->start.tiles + zone->first;
    const uint32_t *goal = zones->goal.tiles + zone->first;
    if (rule_find_surplus(zones, tiles, goal, zone->size) != NOWHERE)
        return false;
    switch (zone->freedom) {
    case FREEDOM_NONE:
        return memcmp(tiles, goal, zone->size * sizeof *tiles) == 0;
    case FREEDOM_ROTATE:
        return ring_equal(tiles, goal, zone->size);
    case FREEDOM_THETA0:
        return theta0_reaches(&zones->structure, &zones->structure.blocks[zone->part], tiles, goal);
    case FREEDOM_EVEN:
        return rule_find_twin(zones, zone) != 0 || rule_count_swaps(zones, zone) % 2 == 0;
    default:
        return true;
    }
}

bool rule_holds(const struct zones *zones)
{
    for (uint32_t i = 0; i < zones->count; i++)
        if (!rule_passes(zones, &zones->list[i]))
            return false;
    return !zones->unbalanced;
}

fifteen_status rule_decide(const struct graph_problem *problem, bool *reachable)
{
    struct zones zones;
    bool made = zones_create(problem, &zones);
    *reachable = made && rule_holds(&zones);
    zones_free(&zones);
    return made ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}
