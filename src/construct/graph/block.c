#include "construct/graph/block.h"

#include "construct/graph/carry.h"
#include "construct/graph/core.h"
#include "construct/graph/ears.h"
#include "construct/graph/naming.h"

/* Runs the blank through the ear, which shifts its tiles by one, and takes in the tile at one end.
 * On its way to the other end, the blank goes round `barred`. */
static void shift_ear(struct yard *yard, const struct ear *ear, bool forwards, uint32_t barred)
{
    const uint32_t *cells = yard->order + ear->first;
    uint32_t blank = forwards ? ear->to : ear->from;
    mover_clear(&yard->board, yard->open, barred, blank);
    for (uint32_t i = 0; i < ear->size; i++) {
        uint32_t cell = cells[forwards ? ear->size - 1 - i : i];
        mover_slide(&yard->board, cell, blank);
        blank = cell;
    }
    mover_slide(&yard->board, forwards ? ear->from : ear->to, blank);
}

/* Shifts the ear until a tile that can take the name drops out, parks it, and shifts back. */
static void extract(const struct naming *naming, const struct ear *ear, uint32_t name)
{
    struct yard *yard = naming->yard;
    uint32_t shifts = 1;
    while (!naming_claim(naming, name, yard->order[ear->first + ear->size - shifts]))
        shifts++;
    for (uint32_t i = 0; i < shifts && yard_status(yard) == FIFTEEN_OK; i++)
        shift_ear(yard, ear, true, NOWHERE);
    if (yard_status(yard) != FIFTEEN_OK)
        return;
    probe_begin_at(&yard->route, yard->open, ear->from);
    probe_find(&yard->route, yard->board.names, name);
    uint32_t way_back = probe_from(&yard->route, ear->to);
    uint32_t parking = yard_other_neighbour(yard, ear->to, way_back, ear->from);
    carry_named(yard, name, parking);
    for (uint32_t i = 0; i < shifts && yard_status(yard) == FIFTEEN_OK; i++)
        shift_ear(yard, ear, false, parking);
}

/* Brings the nearest tile that can take the name, if an open cell has one. */
static bool fetch(const struct naming *naming, uint32_t name, uint32_t target)
{
    struct yard *yard = naming->yard;
    if (!naming_is_free(naming, name))
        return carry_named(yard, name, target);
    return carry_nearest(yard, yard->goal.tiles[name], target) &&
           naming_claim(naming, name, target);
}

/* Feeds in the tiles after the first `placed` as a train. The ear is closed, and each tile costs it
 * one more shift forwards than backwards. */
static void feed_train(const struct naming *naming, const struct ear *ear, uint32_t placed)
{
    struct yard *yard = naming->yard;
    for (; placed < ear->size; placed++) {
        uint32_t name = yard->order[ear->first + ear->size - 1 - placed];
        if (!fetch(naming, name, ear->from)) {
            extract(naming, ear, name);
            carry_named(yard, name, ear->from);
        }
        if (yard_status(yard) != FIFTEEN_OK)
            return;
        shift_ear(yard, ear, true, ear->from);
    }
}

static bool is_filled(const struct naming *naming, const struct ear *ear)
{
    const uint32_t *cells = naming->yard->order + ear->first;
    for (uint32_t i = ear->size; i-- > 0;)
        if (!naming_claim(naming, cells[i], cells[i]))
            return false;
    return true;
}

static uint32_t blank_of(const struct yard *yard)
{
    return yard->board.places[yard->order[0]];
}

static void close_ear(struct yard *yard, const struct ear *ear, uint32_t barred)
{
    if (yard->rank[blank_of(yard)] >= ear->first)
        mover_clear(&yard->board, yard->open, barred, ear->to);
    yard_set_open(yard, yard->order + ear->first, ear->size, false);
}

static void fill_ear(const struct naming *naming, const struct ear *ear)
{
    const uint32_t *cells = naming->yard->order + ear->first;
    bool filled = is_filled(naming, ear);
    if (!filled)
        fetch(naming, cells[ear->size - 1], cells[0]);
    close_ear(naming->yard, ear, cells[0]);
    feed_train(naming, ear, filled ? ear->size : 1);
}

/* What no move changes while the blank keeps to a bipartite part of the first `count` cells. */
static bool has_wrong_parity(struct yard *yard, uint32_t count)
{
    return naming_is_odd(yard, count) != (yard->side[blank_of(yard)] != yard->side[yard->order[0]]);
}

/* The cells before this ear are bipartite, so it is the last chance to put the parity right. Every
 * shift flips it, and the number of shifts to come is known. */
static void fill_first_odd_ear(const struct naming *naming, const struct ear *ear)
{
    struct yard *yard = naming->yard;
    bool filled = is_filled(naming, ear);
    close_ear(yard, ear, NOWHERE);
    bool wrong = has_wrong_parity(yard, ear->first + ear->size);
    if (filled && !wrong)
        return;
    if (wrong != (ear->size % 2 == 1))
        shift_ear(yard, ear, true, NOWHERE);
    feed_train(naming, ear, 0);
}

void block_solve(struct yard *yard, const uint32_t *cells, uint32_t count)
{
    ears_plan(yard, cells, count, false);
    if (yard_status(yard) != FIFTEEN_OK || core_solve_alone(yard))
        return;
    mover_clear(&yard->goal, yard->open, NOWHERE, yard->order[0]);
    mover_clear(&yard->board, yard->open, NOWHERE, yard->order[0]);
    struct naming naming = naming_begin(yard);
    if (yard_status(yard) != FIFTEEN_OK)
        return;
    uint32_t first_odd = 0;
    while (first_odd < yard->ear_count && !yard->ears[first_odd].odd)
        first_odd++;
    if (first_odd == yard->ear_count && has_wrong_parity(yard, count))
        mover_swap_names(&yard->board, naming.twins[0], naming.twins[1]);
    for (uint32_t i = yard->ear_count - 1; i > 0 && yard_status(yard) == FIFTEEN_OK; i--) {
        if (i == first_odd)
            fill_first_odd_ear(&naming, &yard->ears[i]);
        else
            fill_ear(&naming, &yard->ears[i]);
    }
    if (yard_status(yard) == FIFTEEN_OK)
        core_solve(&naming);
}
