#include "construct/graph/room.h"

#include "construct/graph/carry.h"
#include "construct/graph/ears.h"

struct work {
    struct yard *yard;
    uint32_t reserve; /* Blanks that stay on open cells to the end, so that tiles can pass. */
};

/* An ear can be cut in the middle if the reserve can empty the dead ends that this leaves. */
static uint32_t blanks_to_cut(const struct ear *ear)
{
    return ear->size / 2 + 1;
}

/* The blanks that it takes to pass through the corridor that ends at a cell. */
static uint32_t blanks_to_reach(const struct yard *yard, uint32_t cell)
{
    uint32_t degree = yard_degree(yard, cell);
    if (degree == 2)
        return 0;
    uint32_t blanks = degree > 2 ? 3 : 2;
    for (cell = yard->stem[cell]; yard_degree(yard, cell) == 2; cell = yard->stem[cell])
        blanks++;
    return blanks;
}

static uint32_t choose_reserve(const struct yard *yard, uint32_t blanks)
{
    uint32_t reserve = 2;
    for (const struct ear *ear = yard->ears; ear < yard->ears + yard->ear_count; ear++) {
        uint32_t wanted = ear->to == NOWHERE ? blanks_to_reach(yard, yard->order[ear->first])
                                             : blanks_to_cut(ear);
        if (wanted > reserve && wanted <= blanks)
            reserve = wanted;
    }
    return reserve;
}

/* An ear's cells are filled from the highest index down: from its far end or, if it is cut, from
 * its middle outwards. */
static uint32_t cell_of(const struct work *work, const struct ear *ear, uint32_t index)
{
    if (blanks_to_cut(ear) <= work->reserve)
        index = index % 2 ? ear->size - 1 - index / 2 : index / 2;
    return work->yard->order[ear->first + index];
}

/* The first cell of the second ear. It ends up blank, so that the first ear can use it. */
static uint32_t siding_of(const struct yard *yard)
{
    return yard->order[yard->ears[yard->ears->to == NOWHERE ? 0 : 1].first];
}

/* On a board that is a few moves from its goal, this undoes most of them. */
static void align_blanks(struct yard *yard)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < yard->size; i++)
        if (yard->goal.tiles[yard->order[i]] == 0)
            yard->lane[count++] = yard->order[i];
    mover_gather(&yard->board, yard->open, NOWHERE, yard->lane, count, count);
}

/* Moves the goal's nearest blanks to the cells that are filled last. The board does the same, so
 * that if it was nearly solved it still is. */
static void place_reserve(const struct work *work)
{
    struct yard *yard = work->yard;
    uint32_t *last = yard->lane;
    uint32_t count = 0;
    last[count++] = yard->order[0];
    last[count++] = siding_of(yard);
    for (const struct ear *ear = yard->ears; count < work->reserve; ear++)
        for (uint32_t i = 0; i < ear->size && count < work->reserve; i++)
            if (cell_of(work, ear, i) != last[1])
                last[count++] = cell_of(work, ear, i);
    mover_gather(&yard->goal, yard->open, NOWHERE, last, count, count);
    mover_gather(&yard->board, yard->open, NOWHERE, last, count, count);
}

static void fill_cell(struct yard *yard, uint32_t cell)
{
    if (yard->goal.tiles[cell] == 0)
        mover_clear(&yard->board, yard->open, NOWHERE, cell);
    else
        carry_nearest(yard, yard->goal.tiles[cell], cell);
    yard->open[cell] = false;
}

static void fill_from_middle(const struct work *work, const struct ear *ear)
{
    struct yard *yard = work->yard;
    fill_cell(yard, cell_of(work, ear, ear->size - 1));
    for (uint32_t i = 0; i + 1 < ear->size; i++) {
        uint32_t end = i == 0 ? ear->from : ear->to;
        yard->stem[cell_of(work, ear, i)] = i < 2 ? end : cell_of(work, ear, i - 2);
    }
    for (uint32_t i = ear->size - 1; i-- > 0 && yard_status(yard) == FIFTEEN_OK;)
        fill_cell(yard, cell_of(work, ear, i));
}

/* Lists in `lane` the cycle of the ear and a shortest way back from its end, and counts it. */
static uint32_t list_loop(struct yard *yard, const struct ear *ear)
{
    uint32_t length = 0;
    for (; length < ear->size; length++)
        yard->lane[length] = yard->order[ear->first + length];
    probe_begin_at(&yard->route, yard->open, ear->from);
    probe_find(&yard->route, yard->board.names, yard->board.names[ear->to]);
    for (uint32_t cell = ear->to; cell != NOWHERE; cell = probe_from(&yard->route, cell))
        yard->lane[length++] = cell;
    return length;
}

/* Moves every tile on the loop, which has a blank, on by `steps` cells. */
static void turn_loop(struct yard *yard, uint32_t length, uint32_t steps, bool forwards)
{
    const uint32_t *loop = yard->lane;
    uint32_t back = forwards ? length - 1 : 1;
    for (; steps > 0 && yard_status(yard) == FIFTEEN_OK; steps--) {
        uint32_t to = 0;
        while (yard->board.tiles[loop[to]] != 0)
            to++;
        for (uint32_t i = 1; i < length; i++) {
            uint32_t from = to + back < length ? to + back : to + back - length;
            if (yard->board.tiles[loop[from]] != 0)
                mover_slide(&yard->board, loop[from], loop[to]);
            to = from;
        }
    }
}

/* Takes such a tile out of the ear, from index `first` on, and leaves a blank in its place: the
 * loop turns until the tile can step off it, and then turns back. */
static void extract(struct yard *yard, const struct ear *ear, uint32_t first, uint32_t tile)
{
    uint32_t steps = UINT32_MAX;
    bool forwards = false;
    for (uint32_t i = first; i < ear->size; i++) {
        uint32_t needed = ear->size - i <= i ? ear->size - i : i + 1;
        if (yard->board.tiles[yard->order[ear->first + i]] == tile && needed < steps) {
            steps = needed;
            forwards = ear->size - i <= i;
        }
    }
    uint32_t length = list_loop(yard, ear);
    uint32_t exit = forwards ? ear->to : ear->from;
    uint32_t inward = yard->lane[forwards ? (ear->size + 1) % length : length - 2];
    uint32_t way_out[] = {exit, yard_other_neighbour(yard, exit, inward, NOWHERE)};
    mover_gather(&yard->board, yard->open, NOWHERE, way_out, 2, 2);
    turn_loop(yard, length, steps, forwards);
    mover_slide(&yard->board, way_out[0], way_out[1]);
    turn_loop(yard, length, steps, !forwards);
}

/* Shifts the ear's first `placed` cells on by one, into a gap or by pushing its last tile out. */
static void advance(struct yard *yard, const struct ear *ear, uint32_t placed)
{
    struct mover *board = &yard->board;
    const uint32_t *cells = yard->order + ear->first;
    uint32_t gap = placed;
    while (gap + 1 < ear->size && board->tiles[cells[gap]] != 0)
        gap++;
    if (board->tiles[cells[gap]] != 0) {
        mover_clear(board, yard->open, NOWHERE, ear->to);
        mover_slide(board, cells[gap], ear->to);
    }
    for (; gap > 0; gap--)
        if (board->tiles[cells[gap - 1]] != 0)
            mover_slide(board, cells[gap - 1], cells[gap]);
}

/* Feeds the tiles in at the ear's first cell, as a train. The open cells keep their reserve. */
static void fill_as_train(const struct work *work, const struct ear *ear)
{
    struct yard *yard = work->yard;
    const uint32_t *cells = yard->order + ear->first;
    uint32_t blanks = work->reserve < ear->first ? work->reserve : ear->first;
    if (ear == yard->ears)
        mover_gather(&yard->board, yard->open, NOWHERE, (uint32_t[]){ear->from, siding_of(yard)}, 2,
                     2);
    else
        mover_gather(&yard->board, yard->open, NOWHERE, yard->order, ear->first, blanks);
    yard_set_open(yard, cells, ear->size, false);
    for (uint32_t placed = 0; placed < ear->size; placed++) {
        uint32_t tile = yard->goal.tiles[cells[ear->size - 1 - placed]];
        probe_begin_at(&yard->route, yard->open, ear->from);
        if (tile != 0 && probe_find(&yard->route, yard->board.tiles, tile) == NOWHERE)
            extract(yard, ear, placed, tile);
        if (yard_status(yard) != FIFTEEN_OK)
            return;
        advance(yard, ear, placed);
        yard->open[cells[0]] = true;
        if (tile != 0)
            carry_nearest(yard, tile, cells[0]);
        yard->open[cells[0]] = false;
    }
}

void room_solve(struct yard *yard, const uint32_t *cells, uint32_t count, uint32_t blanks)
{
    ears_plan(yard, cells, count, true);
    if (yard_status(yard) != FIFTEEN_OK)
        return;
    struct work work = {yard, choose_reserve(yard, blanks)};
    align_blanks(yard);
    place_reserve(&work);
    for (uint32_t i = yard->ear_count; i-- > 0 && yard_status(yard) == FIFTEEN_OK;) {
        const struct ear *ear = &yard->ears[i];
        if (i == 0)
            yard->open[siding_of(yard)] = true;
        if (yard_matches(yard, yard->order + ear->first, ear->size))
            yard_set_open(yard, yard->order + ear->first, ear->size, false);
        else if (blanks_to_cut(ear) <= work.reserve)
            fill_from_middle(&work, ear);
        else
            fill_as_train(&work, ear);
    }
}
