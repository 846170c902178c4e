/* The distance sum as a minimum-cost matching of tiles to homes, kept up to date move by move with
 * the Hungarian method. */
#include "heuristics/graph/graph.h"

static const uint16_t nobody = UINT16_MAX;

/* Relaxes the edges from the piece to each home not yet reached. Returns the home with the least
 * slack, and a free one if there is a choice. */
static uint32_t relax(struct matching_entry *matching, const struct state_space *space,
                      uint32_t piece)
{
    struct piece_kind kind = space->kinds[piece];
    const uint16_t *distances = state_space_distances(space, matching[piece].place);
    uint32_t best = kind.first;
    int64_t least = INT64_MAX;
    for (uint32_t home = kind.first; home < kind.first + kind.count; home++) {
        struct matching_entry *match = &matching[home];
        if (match->is_reached)
            continue;
        int64_t slack =
            distances[space->homes[home]] - matching[piece].piece_potential - match->home_potential;
        if (slack < match->slack) {
            match->slack = slack;
            match->reached_from = (uint16_t)piece;
        }
        if (match->slack < least || (match->slack == least && match->holder == nobody)) {
            least = match->slack;
            best = home;
        }
    }
    return best;
}

static void shift_potentials(struct matching_entry *matching, struct piece_kind kind,
                             int64_t amount)
{
    for (uint32_t home = kind.first; amount != 0 && home < kind.first + kind.count; home++) {
        if (matching[home].is_reached) {
            matching[matching[home].holder].piece_potential += amount;
            matching[home].home_potential -= amount;
        } else {
            matching[home].slack -= amount;
        }
    }
}

/* Finds an augmenting path from a piece that has no home. Returns the rise in the sum of the
 * potentials, which is the matching's cost once every piece has a home. */
static int64_t augment(struct matching_entry *matching, const struct state_space *space,
                       uint32_t piece)
{
    struct piece_kind kind = space->kinds[piece];
    for (uint32_t home = kind.first; home < kind.first + kind.count; home++) {
        matching[home].is_reached = false;
        matching[home].slack = INT64_MAX;
    }
    int64_t before = matching[piece].piece_potential;
    uint32_t home = nobody;
    for (uint32_t next = piece; next != nobody; next = matching[home].holder) {
        home = relax(matching, space, next);
        matching[piece].piece_potential += matching[home].slack;
        shift_potentials(matching, kind, matching[home].slack);
        matching[home].is_reached = true;
    }
    for (matching[piece].home = nobody; home != nobody;) {
        uint16_t taker = matching[home].reached_from;
        uint32_t given_up = matching[taker].home;
        matching[home].holder = taker;
        matching[taker].home = (uint16_t)home;
        home = given_up;
    }
    return matching[piece].piece_potential - before;
}

uint64_t matching_start(struct matching_entry *matching, const struct state_space *space,
                        struct piece_kind kind)
{
    for (uint32_t piece = kind.first; piece < kind.first + kind.count; piece++)
        matching[piece] = (struct matching_entry){.place = space->starts[piece], .holder = nobody};
    int64_t sum = 0;
    for (uint32_t piece = kind.first; piece < kind.first + kind.count; piece++)
        sum += augment(matching, space, piece);
    return (uint64_t)sum;
}

int matching_move(struct matching_entry *matching, const struct state_space *space, uint32_t piece,
                  uint32_t cell)
{
    uint32_t from = matching[piece].place;
    matching[piece].place = (uint16_t)cell;
    if (space->kinds[piece].count == 1) {
        const uint16_t *distances = state_space_distances(space, space->homes[piece]);
        return distances[cell] - distances[from];
    }
    matching[matching[piece].home].holder = nobody;
    return (int)augment(matching, space, piece);
}

uint64_t matching_start_all(struct matching_entry *matching, const struct state_space *space)
{
    uint64_t sum = 0;
    for (uint32_t piece = space->blanks; piece < space->cells; piece += space->kinds[piece].count)
        sum += matching_start(matching, space, space->kinds[piece]);
    return sum;
}
