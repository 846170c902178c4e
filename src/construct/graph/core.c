#include "construct/graph/core.h"

#include "construct/graph/track.h"
#include "construct/graph/walks.h"

/* On a shorter cycle, every order of the right parity is a rotation of every other. */
enum { SHORTEST_TO_SORT = 5, SPARE_CELLS = 3, MOST_MOVED = 4 };

/* The cycle is order[0], where the blank rests, and then its slots. */
static uint32_t slots_of(const struct yard *yard)
{
    return yard->ears->size;
}

static bool is_on_cycle(const struct yard *yard, uint32_t cell)
{
    return yard->rank[cell] <= slots_of(yard);
}

static bool is_solved(const struct yard *yard, const void *user)
{
    (void)user;
    return yard_matches(yard, yard->order, yard->size);
}

static uint32_t find_blank(const struct yard *yard, const uint32_t *tiles)
{
    const uint32_t *cell = yard->order;
    while (tiles[*cell] != 0)
        cell++;
    return *cell;
}

bool core_solve_alone(struct yard *yard)
{
    uint32_t length = slots_of(yard) + 1;
    if (length < SHORTEST_TO_SORT || yard->size >= length + SPARE_CELLS)
        return false;
    fifteen_moves walk = {.context = yard->context};
    walks_find(yard, find_blank(yard, yard->board.tiles), find_blank(yard, yard->goal.tiles),
               is_solved, NULL, &walk);
    moves_clear(&walk);
    return true;
}

/* Moves that take the tile from one slot into hiding, and put there the one that undoing them took
 * last. Beyond that they only swap two cells off the cycle, so an even number of uses, forwards and
 * backwards by turns, leaves the ears as they were. */
struct exchange {
    fifteen_moves twist;    /* A round trip of the blank that moves only three or four tiles. */
    fifteen_moves approach; /* One that takes all but one of those off the cycle. */
    uint32_t moved[MOST_MOVED];
    uint32_t moved_count;
    uint32_t slot;
};

/* The cells of one of the three paths from order[0] to the far end of the first ear. */
static uint32_t path_cell(const struct yard *yard, uint32_t path, uint32_t step)
{
    const struct ear *ear = &yard->ears[1];
    if (path == 0 && step > 0)
        return step <= ear->size ? yard->order[ear->first + step - 1] : ear->to;
    return yard->order[path == 1 || step == 0 ? step : slots_of(yard) + 1 - step];
}

/* The blank takes the three paths in turn, twice. Each is then run once each way, so that only the
 * tiles at their ends are disturbed. */
static void plan_twist(const struct yard *yard, fifteen_moves *twist)
{
    uint32_t far = yard->rank[yard->ears[1].to];
    uint32_t lengths[] = {yard->ears[1].size + 1, far, slots_of(yard) + 1 - far};
    for (uint32_t leg = 0; leg < 6; leg++) {
        uint32_t length = lengths[leg % 3];
        for (uint32_t i = 0; i < length; i++) {
            uint32_t step = leg % 2 ? length - 1 - i : i;
            struct slide outward = {path_cell(yard, leg % 3, step + 1),
                                    path_cell(yard, leg % 3, step)};
            moves_push_slide(twist, leg % 2 ? slide_reversed(outward) : outward);
        }
    }
}

static void find_moved(struct yard *yard, struct exchange *exchange)
{
    uint32_t count = yard->ears[1].first + yard->ears[1].size;
    for (uint32_t i = 0; i < count; i++)
        yard->lane[i] = yard->board.names[yard->order[i]];
    mover_play(&yard->board, &exchange->twist);
    for (uint32_t i = 0; i < count; i++)
        if (yard->lane[i] != yard->board.names[yard->order[i]])
            exchange->moved[exchange->moved_count++] = yard->lane[i];
    mover_undo(&yard->board, &exchange->twist);
}

static bool leaves_one_on_cycle(const struct yard *yard, const void *user)
{
    const struct exchange *exchange = user;
    uint32_t count = 0;
    for (uint32_t i = 0; i < exchange->moved_count; i++)
        count += is_on_cycle(yard, yard->board.places[exchange->moved[i]]);
    return count == 1;
}

static void plan_exchange(struct yard *yard, struct exchange *exchange)
{
    plan_twist(yard, &exchange->twist);
    if (exchange->twist.failed) {
        yard->failed = true;
        return;
    }
    find_moved(yard, exchange);
    const struct ear *last = &yard->ears[yard->ears[1].size < SPARE_CELLS ? 2 : 1];
    yard_set_open(yard, yard->order, last->first + last->size, true);
    walks_find(yard, yard->order[0], yard->order[0], leaves_one_on_cycle, exchange,
               &exchange->approach);
    for (uint32_t i = 0; i < exchange->moved_count; i++)
        if (is_on_cycle(yard, yard->board.places[exchange->moved[i]]))
            exchange->slot = yard->rank[yard->board.places[exchange->moved[i]]] - 1;
    mover_undo(&yard->board, &exchange->approach);
}

static void play_exchange(struct yard *yard, const struct exchange *exchange, bool forwards)
{
    mover_undo(&yard->board, &exchange->approach);
    (forwards ? mover_play : mover_undo)(&yard->board, &exchange->twist);
    mover_play(&yard->board, &exchange->approach);
}

/* The cycle is sorted when each tile is `turn` slots past its home. */
struct wheel {
    struct yard *yard;
    uint32_t slots;
    uint32_t turn;
};

static uint32_t name_in(const struct wheel *wheel, uint32_t slot)
{
    return wheel->yard->board.names[wheel->yard->order[slot + 1]];
}

static uint32_t slot_for(const struct wheel *wheel, uint32_t name)
{
    return (wheel->yard->rank[name] - 1 + wheel->turn) % wheel->slots;
}

/* Takes the turn that leaves most tiles in place, of those that an even number of swaps reach. */
static void choose_turn(struct wheel *wheel)
{
    struct yard *yard = wheel->yard;
    bool odd = naming_is_odd(yard, wheel->slots + 1);
    uint32_t most = 0;
    for (uint32_t turn = 0; turn < wheel->slots; turn++) {
        if (odd != (turn % 2 == 1 && wheel->slots % 2 == 0))
            continue;
        uint32_t placed = 1;
        for (uint32_t slot = 0; slot < wheel->slots; slot++)
            placed += yard->board.tiles[yard->order[1 + (slot + turn) % wheel->slots]] ==
                      yard->goal.tiles[yard->order[1 + slot]];
        wheel->turn = placed > most ? turn : wheel->turn;
        most = placed > most ? placed : most;
    }
}

static uint32_t nearest_wrong_slot(const struct wheel *wheel, uint32_t from)
{
    for (uint32_t i = 0; i < wheel->slots; i++) {
        uint32_t slot = (i % 2 ? from + (i + 1) / 2 : from + wheel->slots - i / 2) % wheel->slots;
        if (slot_for(wheel, name_in(wheel, slot)) != slot)
            return slot;
    }
    return NOWHERE;
}

/* Sends the blank round the cycle, the shorter way, until one slot's tile is in another slot. */
static void spin(struct wheel *wheel, uint32_t from, uint32_t to)
{
    struct yard *yard = wheel->yard;
    uint32_t length = wheel->slots + 1;
    uint32_t steps = (to + wheel->slots - from) % wheel->slots;
    wheel->turn = (wheel->turn + steps) % wheel->slots;
    bool forwards = 2 * steps <= wheel->slots;
    uint32_t blank = 0;
    for (uint32_t i = length * (forwards ? steps : wheel->slots - steps);
         i > 0 && !yard->board.too_long; i--) {
        uint32_t next = (blank + (forwards ? length - 1 : 1)) % length;
        mover_slide(&yard->board, yard->order[next], yard->order[blank]);
        blank = next;
    }
}

/* Each exchange drops the hidden tile into its slot and picks up the one that was there. */
static void sort_wheel(struct wheel *wheel, const struct exchange *exchange)
{
    struct yard *yard = wheel->yard;
    uint32_t slot = nearest_wrong_slot(wheel, exchange->slot);
    for (bool forwards = true; slot != NOWHERE; forwards = !forwards) {
        spin(wheel, slot, exchange->slot);
        if (yard_status(yard) != FIFTEEN_OK)
            return;
        uint32_t hidden = name_in(wheel, exchange->slot);
        play_exchange(yard, exchange, forwards);
        slot = is_on_cycle(yard, hidden) ? slot_for(wheel, hidden)
                                         : nearest_wrong_slot(wheel, exchange->slot);
    }
}

void core_solve(const struct naming *naming)
{
    struct yard *yard = naming->yard;
    struct wheel wheel = {yard, slots_of(yard), 0};
    if (track_roll(yard, yard->order, wheel.slots + 1, true))
        return;
    mover_clear(&yard->board, yard->open, NOWHERE, yard->order[0]);
    choose_turn(&wheel);
    for (uint32_t rank = wheel.slots; rank > 0; rank--)
        naming_claim(naming, yard->order[rank],
                     yard->order[slot_for(&wheel, yard->order[rank]) + 1]);
    struct exchange exchange = {.twist.context = yard->context, .approach.context = yard->context};
    plan_exchange(yard, &exchange);
    if (yard_status(yard) == FIFTEEN_OK)
        sort_wheel(&wheel, &exchange);
    if (yard_status(yard) == FIFTEEN_OK)
        track_roll(yard, yard->order, wheel.slots + 1, true);
    moves_clear(&exchange.twist);
    moves_clear(&exchange.approach);
}
