/* Verifies a graph's pattern database by a plain breadth-first search over single states, which
 * shares no code with the builder. A step of the blank that moves none of the pattern's tiles costs
 * nothing, so it is followed at once, depth first. */
#include "heuristics/graph/graph.h"
#include "platform/machine.h"

#include <string.h>

enum { UNREACHED = UINT8_MAX, POLL_STATES = 1 << 16 };

struct graph_verifier {
    const struct graph_pattern *pattern;
    size_t digit_values[MAX_PATTERN_SIZE];
    uint8_t *distances;
};

/* The cell of each tile, and then the blank's, or 0 if the database does not know it. */
struct pattern_state {
    uint32_t cells[MAX_PATTERN_SIZE];
    uint32_t blank;
    uint32_t occupied;
};

static uint8_t *distance_of(const struct graph_verifier *verifier,
                            const struct pattern_state *state)
{
    size_t index = state->blank;
    for (uint32_t tile = 0; tile < verifier->pattern->size; tile++)
        index += state->cells[tile] * verifier->digit_values[tile];
    return &verifier->distances[index];
}

static struct pattern_state state_at(const struct graph_verifier *verifier, size_t index)
{
    struct pattern_state state = {.blank = (uint32_t)(index % verifier->digit_values[0])};
    for (uint32_t tile = 0; tile < verifier->pattern->size; tile++) {
        state.cells[tile] =
            (uint32_t)(index / verifier->digit_values[tile] % verifier->pattern->cells);
        state.occupied |= 1U << state.cells[tile];
    }
    return state;
}

/* Gives a distance to a state that has none, and to all that the blank reaches from it for free. */
static void reach(const struct graph_verifier *verifier, struct pattern_state state,
                  uint8_t distance)
{
    const struct graph_pattern *pattern = verifier->pattern;
    uint8_t *known = distance_of(verifier, &state);
    if (*known != UNREACHED)
        return;
    *known = distance;
    uint32_t open = pattern->blank_home ? pattern->neighbours[state.blank] & ~state.occupied : 0;
    for (; open; open &= open - 1) {
        state.blank = (uint32_t)__builtin_ctz(open);
        reach(verifier, state, distance);
    }
}

static void reach_goals(const struct graph_verifier *verifier, struct pattern_state state,
                        uint32_t tile)
{
    const struct graph_pattern *pattern = verifier->pattern;
    if (tile == pattern->size)
        reach(verifier, state, 0);
    for (uint32_t cell = 0; tile < pattern->size && cell < pattern->cells; cell++) {
        struct pattern_state next = state;
        next.cells[tile] = cell;
        next.occupied |= 1U << cell;
        if ((pattern->homes[tile] & ~state.occupied) >> cell & 1)
            reach_goals(verifier, next, tile + 1);
    }
}

static void move_tiles(const struct graph_verifier *verifier, struct pattern_state state,
                       uint8_t distance)
{
    const struct graph_pattern *pattern = verifier->pattern;
    uint32_t empty = pattern->blank_home ? 1U << state.blank : ~state.occupied;
    for (uint32_t tile = 0; tile < pattern->size; tile++) {
        uint32_t from = state.cells[tile];
        for (uint32_t to = pattern->neighbours[from] & empty; to; to &= to - 1) {
            struct pattern_state next = state;
            next.cells[tile] = (uint32_t)__builtin_ctz(to);
            next.occupied ^= 1U << from | (to & -to);
            next.blank = pattern->blank_home ? from : 0;
            reach(verifier, next, distance);
        }
    }
}

static fifteen_status search(const struct graph_verifier *verifier, size_t count,
                             struct budget *budget)
{
    uint32_t blank_home = verifier->pattern->blank_home;
    reach_goals(
        verifier,
        (struct pattern_state){.blank = blank_home ? (uint32_t)__builtin_ctz(blank_home) : 0}, 0);
    const uint8_t *end = verifier->distances + count;
    fifteen_status status = FIFTEEN_OK;
    for (uint64_t distance = 0, states = 0, before = 1;
         distance + 1 < UNREACHED && states != before; distance++) {
        before = states;
        for (const uint8_t *at = verifier->distances;
             status == FIFTEEN_OK && (at = memchr(at, (int)distance, (size_t)(end - at))); at++) {
            move_tiles(verifier, state_at(verifier, (size_t)(at - verifier->distances)),
                       (uint8_t)(distance + 1));
            if (++states % POLL_STATES != 0)
                continue;
            budget_report(budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_VERIFYING_TABLES,
                                                     .fraction = -1});
            status = budget_poll(budget);
        }
    }
    return status;
}

fifteen_status graph_pdb_verify(const struct graph_pattern *pattern, const uint8_t *entries,
                                struct budget *budget, bool *sound)
{
    size_t count = (size_t)graph_pattern_entries(pattern);
    struct graph_verifier verifier = {.pattern = pattern,
                                      .distances = pages_allocate(count, PAGES_DENSE)};
    if (!verifier.distances)
        return FIFTEEN_NO_MEMORY;
    memset(verifier.distances, UNREACHED, count);
    for (uint32_t tile = 0; tile < MAX_PATTERN_SIZE; tile++)
        verifier.digit_values[tile] = (size_t)graph_pattern_digit_value(pattern, tile);
    fifteen_status status = search(&verifier, count, budget);
    *sound = status == FIFTEEN_OK;
    for (size_t index = 0; *sound && index < count; index++)
        *sound = pattern_distance(entries[index]) == verifier.distances[index];
    pages_free(verifier.distances, count);
    return status;
}
