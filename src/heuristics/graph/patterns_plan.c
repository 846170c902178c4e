/* Tiles whose homes are close get in each other's way, so they belong in one pattern. */
#include "heuristics/graph/patterns.h"

#include <string.h>

enum { MAX_ENTRIES = 1 << 29 };

/* From this cell to the nearest that is blank in the goal. */
static uint32_t remoteness(const struct state_space *space, uint32_t cell)
{
    const uint16_t *distances = state_space_distances(space, cell);
    uint32_t nearest = OTHER_COMPONENT;
    for (uint32_t blank = 0; blank < space->blanks; blank++)
        if (distances[space->homes[blank]] < nearest)
            nearest = distances[space->homes[blank]];
    return nearest;
}

/* Lower is better: near the pattern's homes, and then far from the blanks'. */
static int64_t unfitness(const struct state_space *space, const struct pattern *pattern,
                         struct kind kind)
{
    int64_t sum = 0;
    for (uint32_t piece = kind.first; piece < kind.first + kind.count; piece++) {
        const uint16_t *distances = state_space_distances(space, space->homes[piece]);
        for (uint32_t i = 0; i < pattern->size; i++)
            sum += MAX_PATTERN_CELLS * distances[space->homes[pattern->pieces[i]]];
        sum -= remoteness(space, space->homes[piece]);
    }
    return sum / kind.count;
}

/* Adds the best kind that has no pattern and fits in the last. False if there is none. */
static bool grow(struct patterns *patterns, const struct state_space *space)
{
    struct pattern *pattern = &patterns->list[patterns->count];
    struct kind best = {0};
    for (uint32_t piece = space->blanks; piece < space->cells; piece++) {
        struct kind kind = space->kinds[piece];
        if (patterns->pattern_of[piece] == NO_PATTERN &&
            pattern->size + kind.count <= patterns->size &&
            (best.count == 0 || unfitness(space, pattern, kind) < unfitness(space, pattern, best)))
            best = kind;
    }
    for (uint32_t piece = best.first; piece < best.first + best.count; piece++) {
        patterns->pattern_of[piece] = (uint8_t)patterns->count;
        pattern->pieces[pattern->size++] = (uint8_t)piece;
    }
    return best.count > 0;
}

static bool measure(struct patterns *patterns, struct pattern *pattern, uint32_t cells)
{
    uint64_t entries = patterns->knows_blank ? cells : 1;
    uint64_t placements = 1;
    for (uint32_t i = 0; i < pattern->size; i++) {
        patterns->digit_values[pattern->pieces[i]] = (uint32_t)entries;
        entries *= cells;
        placements *= cells - i;
    }
    pattern->entries = (size_t)entries;
    patterns->bytes += entries;
    patterns->work += placements * (patterns->knows_blank ? 4 : 2);
    return entries <= MAX_ENTRIES;
}

bool patterns_plan(struct patterns *patterns, const struct state_space *space, uint32_t size)
{
    if (space->cells > MAX_PATTERN_CELLS || space->blanks == 0 || size > MAX_PATTERN_SIZE)
        return false;
    *patterns = (struct patterns){.size = size, .knows_blank = space->blanks == 1};
    memset(patterns->pattern_of, NO_PATTERN, sizeof patterns->pattern_of);
    for (; grow(patterns, space); patterns->count++) {
        while (grow(patterns, space))
            continue;
        if (!measure(patterns, &patterns->list[patterns->count], space->cells))
            return false;
    }
    return patterns->count > 0;
}
