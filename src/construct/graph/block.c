/* Solving a block with one blank. Its ears are filled from last to first, and then the base cycle
 * is sorted by a commutator. The file has four parts: labels, which keep track of parity; a search
 * for short walks of the blank; the base cycle; and the ears. */
#include "construct/graph/builder.h"

#include "base/memory.h"

#include <stdlib.h>

/* With one blank parity may matter, so identical tiles must be told apart. Each tile of the block
 * is labelled with the cell that it is to end on, and may swap labels with an identical tile. */
struct labelling {
    struct builder *builder;
    /* The labels of the last two identical tiles to be placed, or NOWHERE. They are swapped
     * whenever two others are, which keeps the parity. */
    uint32_t parity_pair[2];
};

/* A tile, and its cell's index in `order`. */
struct ranked_tile {
    uint32_t tile;
    uint32_t rank;
};

static int compare_ranked_tiles(const void *left, const void *right)
{
    const struct ranked_tile *a = left;
    const struct ranked_tile *b = right;
    if (a->tile != b->tile)
        return a->tile < b->tile ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void sort_tiles(const struct builder *builder, const uint32_t *tiles,
                       struct ranked_tile *sorted)
{
    for (uint32_t rank = 0; rank < builder->size; rank++)
        sorted[rank] = (struct ranked_tile){tiles[builder->order[rank]], rank};
    qsort(sorted, builder->size, sizeof *sorted, compare_ranked_tiles);
}

/* Labels the block's tiles. Stops the builder if memory runs out. */
static struct labelling labelling_begin(struct builder *builder)
{
    struct labelling labelling = {builder, {NOWHERE, NOWHERE}};
    struct ranked_tile *ours = memory_allocate(builder->context, builder->size, 2 * sizeof *ours);
    if (!ours) {
        builder->failed = true;
        return labelling;
    }
    struct ranked_tile *theirs = ours + builder->size;
    sort_tiles(builder, builder->board.tiles, ours);
    sort_tiles(builder, builder->goal.tiles, theirs);
    uint32_t lowest = NOWHERE;
    for (uint32_t i = 0; i < builder->size; i++) {
        uint32_t home = builder->order[theirs[i].rank];
        recorder_swap_labels(&builder->board, home,
                             builder->board.labels[builder->order[ours[i].rank]]);
        if (i > 0 && theirs[i].tile == theirs[i - 1].tile && theirs[i].rank < lowest) {
            lowest = theirs[i].rank;
            labelling.parity_pair[0] = builder->order[theirs[i - 1].rank];
            labelling.parity_pair[1] = home;
        }
    }
    memory_free(builder->context, ours);
    return labelling;
}

/* Whether any identical tile may take this label from the tile that has it. */
static bool labelling_is_free(const struct labelling *labelling, uint32_t label)
{
    return label != labelling->parity_pair[0] && label != labelling->parity_pair[1];
}

/* Gives the label to the tile on a cell, if that tile may take it. Returns whether the tile has
 * it. */
static bool labelling_claim(const struct labelling *labelling, uint32_t label, uint32_t cell)
{
    struct recorder *board = &labelling->builder->board;
    if (board->labels[cell] == label)
        return true;
    if (board->tiles[cell] != labelling->builder->goal.tiles[label] ||
        !labelling_is_free(labelling, label))
        return false;
    recorder_swap_labels(board, label, board->labels[cell]);
    recorder_swap_labels(board, labelling->parity_pair[0], labelling->parity_pair[1]);
    return true;
}

/* Whether the labels on the first `count` cells of `order` are an odd permutation of those cells.
 * They must all belong there. */
static bool labelling_is_odd(struct builder *builder, uint32_t count)
{
    uint32_t *homes = builder->scratch;
    for (uint32_t rank = 0; rank < count; rank++)
        homes[rank] = builder->rank[builder->board.labels[builder->order[rank]]];
    bool odd = false;
    for (uint32_t rank = 0; rank < count; rank++) {
        for (uint32_t home = homes[rank]; home != rank; home = homes[rank], odd = !odd) {
            homes[rank] = homes[home];
            homes[home] = home;
        }
    }
    return odd;
}

typedef bool (*walk_test)(const struct builder *builder, const void *user);

/* Iterative deepening over the walks of the blank on the open cells, by the forks that they pass.
 */
struct walk_search {
    struct builder *builder;
    uint32_t end;
    walk_test test;
    const void *user;
    fifteen_moves *walk;
};

/* Whether the walk passes the test, or memory has run out. */
static bool is_over(const struct walk_search *search, uint32_t blank)
{
    return search->walk->failed ||
           (blank == search->end && search->test(search->builder, search->user));
}

static void step_back_to(const struct walk_search *search, size_t length)
{
    while (search->walk->length > length) {
        struct slide slide = search->walk->slides[--search->walk->length];
        recorder_slide(&search->builder->board, slide.to, slide.from);
    }
}

static bool branch(const struct walk_search *search, uint32_t previous, uint32_t blank,
                   uint32_t forks);

/* Runs on to the next fork, and branches there. */
static bool run(const struct walk_search *search, uint32_t blank, uint32_t next, uint32_t forks)
{
    for (;;) {
        recorder_slide(&search->builder->board, next, blank);
        moves_push_slide(search->walk, (struct slide){next, blank});
        if (is_over(search, next))
            return true;
        if (builder_degree(search->builder, next) > 2)
            return forks > 0 && branch(search, blank, next, forks - 1);
        uint32_t previous = blank;
        blank = next;
        next = builder_other_neighbour(search->builder, blank, previous, NOWHERE);
    }
}

static bool branch(const struct walk_search *search, uint32_t previous, uint32_t blank,
                   uint32_t forks)
{
    const uint32_t *neighbours = graph_neighbours(search->builder->graph, blank);
    size_t length = search->walk->length;
    for (uint32_t i = 0; i < graph_degree(search->builder->graph, blank); i++) {
        if (neighbours[i] == previous || !search->builder->open[neighbours[i]])
            continue;
        if (run(search, blank, neighbours[i], forks))
            return true;
        step_back_to(search, length);
    }
    return false;
}

/* Finds and plays a walk of the blank between two cells that passes the test, and adds it to
 * `walk`. There must be a short one, since the time is exponential. Stops the builder if memory
 * runs out. */
static void find_walk(struct builder *builder, uint32_t from, uint32_t to, walk_test test,
                      const void *user, fifteen_moves *walk)
{
    struct walk_search search = {builder, to, test, user, walk};
    bool over = is_over(&search, from);
    for (uint32_t forks = 0; !over; forks++)
        over = branch(&search, NOWHERE, from, forks);
    builder->failed |= walk->failed;
}

/* A base cycle of fewer than SHORTEST_TO_SORT cells only has to be turned, as every order of the
 * right parity is a rotation of every other. Sorting a longer one takes SPARE_CELLS cells off
 * it. */
enum { SHORTEST_TO_SORT = 5, SPARE_CELLS = 3, MOST_MOVED = 4 };

/* The base cycle is order[0], where the blank rests, and the cells after it, which are its
 * slots. */
static uint32_t slots_of(const struct builder *builder)
{
    return builder->ears->size;
}

static bool is_on_cycle(const struct builder *builder, uint32_t cell)
{
    return builder->rank[cell] <= slots_of(builder);
}

static bool is_solved(const struct builder *builder, const void *user)
{
    (void)user;
    return builder_matches(builder, builder->order, builder->size);
}

static uint32_t find_blank(const struct builder *builder, const uint32_t *tiles)
{
    const uint32_t *cell = builder->order;
    while (tiles[*cell] != 0)
        cell++;
    return *cell;
}

/* Two blocks leave solve_base_cycle() too few spare cells: θ0, and three paths of three edges. If
 * the block is one of them, solves it by search and returns true. */
static bool solve_small_block(struct builder *builder)
{
    uint32_t length = slots_of(builder) + 1;
    if (length < SHORTEST_TO_SORT || builder->size >= length + SPARE_CELLS)
        return false;
    fifteen_moves walk = {.context = builder->context};
    find_walk(builder, find_blank(builder, builder->board.tiles),
              find_blank(builder, builder->goal.tiles), is_solved, NULL, &walk);
    moves_clear(&walk);
    return true;
}

/* A conjugated commutator that exchanges the tile in one slot with the tile on a spare cell off the
 * cycle. Beyond that it only swaps two other cells off the cycle, so an even number of uses,
 * forwards and backwards by turns, leaves the ears as they were. */
struct exchange {
    fifteen_moves twist;    /* A round trip of the blank that moves three or four tiles. */
    fifteen_moves approach; /* One that takes all but one of those tiles off the cycle. */
    uint32_t moved[MOST_MOVED];
    uint32_t moved_count;
    uint32_t slot;
};

/* A cell on one of the three paths from order[0] to the far end of the ear after the base cycle. */
static uint32_t path_cell(const struct builder *builder, uint32_t path, uint32_t step)
{
    const struct ear *ear = &builder->ears[1];
    if (path == 0 && step > 0)
        return step <= ear->size ? builder->order[ear->first + step - 1] : ear->to;
    return builder->order[path == 1 || step == 0 ? step : slots_of(builder) + 1 - step];
}

/* The blank takes the three paths in turn, twice. Each is then run once each way, so that only the
 * tiles at their ends are disturbed. */
static void plan_twist(const struct builder *builder, fifteen_moves *twist)
{
    uint32_t far = builder->rank[builder->ears[1].to];
    uint32_t lengths[] = {builder->ears[1].size + 1, far, slots_of(builder) + 1 - far};
    for (uint32_t leg = 0; leg < 6; leg++) {
        uint32_t length = lengths[leg % 3];
        for (uint32_t i = 0; i < length; i++) {
            uint32_t step = leg % 2 ? length - 1 - i : i;
            struct slide outward = {path_cell(builder, leg % 3, step + 1),
                                    path_cell(builder, leg % 3, step)};
            moves_push_slide(twist, leg % 2 ? slide_reversed(outward) : outward);
        }
    }
}

static void find_moved(struct builder *builder, struct exchange *exchange)
{
    uint32_t count = builder->ears[1].first + builder->ears[1].size;
    for (uint32_t i = 0; i < count; i++)
        builder->scratch[i] = builder->board.labels[builder->order[i]];
    recorder_play(&builder->board, &exchange->twist);
    for (uint32_t i = 0; i < count; i++)
        if (builder->scratch[i] != builder->board.labels[builder->order[i]])
            exchange->moved[exchange->moved_count++] = builder->scratch[i];
    recorder_undo(&builder->board, &exchange->twist);
}

static bool leaves_one_on_cycle(const struct builder *builder, const void *user)
{
    const struct exchange *exchange = user;
    uint32_t count = 0;
    for (uint32_t i = 0; i < exchange->moved_count; i++)
        count += is_on_cycle(builder, builder->board.places[exchange->moved[i]]);
    return count == 1;
}

static void plan_exchange(struct builder *builder, struct exchange *exchange)
{
    plan_twist(builder, &exchange->twist);
    if (exchange->twist.failed) {
        builder->failed = true;
        return;
    }
    find_moved(builder, exchange);
    const struct ear *last = &builder->ears[builder->ears[1].size < SPARE_CELLS ? 2 : 1];
    builder_set_open(builder, builder->order, last->first + last->size, true);
    find_walk(builder, builder->order[0], builder->order[0], leaves_one_on_cycle, exchange,
              &exchange->approach);
    for (uint32_t i = 0; i < exchange->moved_count; i++)
        if (is_on_cycle(builder, builder->board.places[exchange->moved[i]]))
            exchange->slot = builder->rank[builder->board.places[exchange->moved[i]]] - 1;
    recorder_undo(&builder->board, &exchange->approach);
}

static void play_exchange(struct builder *builder, const struct exchange *exchange, bool forwards)
{
    recorder_undo(&builder->board, &exchange->approach);
    (forwards ? recorder_play : recorder_undo)(&builder->board, &exchange->twist);
    recorder_play(&builder->board, &exchange->approach);
}

/* The cycle is sorted when each tile is `turn` slots past its home. */
struct base_cycle {
    struct builder *builder;
    uint32_t slots;
    uint32_t turn;
};

static uint32_t label_in(const struct base_cycle *cycle, uint32_t slot)
{
    return cycle->builder->board.labels[cycle->builder->order[slot + 1]];
}

static uint32_t slot_for(const struct base_cycle *cycle, uint32_t label)
{
    return (cycle->builder->rank[label] - 1 + cycle->turn) % cycle->slots;
}

/* Chooses the rotation that leaves most tiles in place, among those that differ from the present
 * order by an even permutation. */
static void choose_turn(struct base_cycle *cycle)
{
    struct builder *builder = cycle->builder;
    bool odd = labelling_is_odd(builder, cycle->slots + 1);
    uint32_t most = 0;
    for (uint32_t turn = 0; turn < cycle->slots; turn++) {
        if (odd != (turn % 2 == 1 && cycle->slots % 2 == 0))
            continue;
        uint32_t placed = 1;
        for (uint32_t slot = 0; slot < cycle->slots; slot++)
            placed += builder->board.tiles[builder->order[1 + (slot + turn) % cycle->slots]] ==
                      builder->goal.tiles[builder->order[1 + slot]];
        cycle->turn = placed > most ? turn : cycle->turn;
        most = placed > most ? placed : most;
    }
}

static uint32_t nearest_wrong_slot(const struct base_cycle *cycle, uint32_t from)
{
    for (uint32_t i = 0; i < cycle->slots; i++) {
        uint32_t slot = (i % 2 ? from + (i + 1) / 2 : from + cycle->slots - i / 2) % cycle->slots;
        if (slot_for(cycle, label_in(cycle, slot)) != slot)
            return slot;
    }
    return NOWHERE;
}

/* Sends the blank round the cycle, the shorter way, until one slot's tile is in another slot. */
static void spin(struct base_cycle *cycle, uint32_t from, uint32_t to)
{
    struct builder *builder = cycle->builder;
    uint32_t length = cycle->slots + 1;
    uint32_t steps = (to + cycle->slots - from) % cycle->slots;
    cycle->turn = (cycle->turn + steps) % cycle->slots;
    bool forwards = 2 * steps <= cycle->slots;
    uint32_t blank = 0;
    for (uint32_t i = length * (forwards ? steps : cycle->slots - steps);
         i > 0 && !builder->board.too_long; i--) {
        uint32_t next = (blank + (forwards ? length - 1 : 1)) % length;
        recorder_slide(&builder->board, builder->order[next], builder->order[blank]);
        blank = next;
    }
}

/* Each exchange puts the tile from the spare cell into its slot, and takes out the one that was
 * there. */
static void sort_base_cycle(struct base_cycle *cycle, const struct exchange *exchange)
{
    struct builder *builder = cycle->builder;
    uint32_t slot = nearest_wrong_slot(cycle, exchange->slot);
    for (bool forwards = true; slot != NOWHERE; forwards = !forwards) {
        spin(cycle, slot, exchange->slot);
        if (builder_status(builder) != FIFTEEN_OK)
            return;
        uint32_t hidden = label_in(cycle, exchange->slot);
        play_exchange(builder, exchange, forwards);
        slot = is_on_cycle(builder, hidden) ? slot_for(cycle, hidden)
                                            : nearest_wrong_slot(cycle, exchange->slot);
    }
}

/* Sorts the base cycle and restores the ears. On an even cycle, the labels must have the right
 * parity. */
static void solve_base_cycle(const struct labelling *labelling)
{
    struct builder *builder = labelling->builder;
    struct base_cycle cycle = {builder, slots_of(builder), 0};
    if (builder_solve_path(builder, builder->order, cycle.slots + 1, true))
        return;
    recorder_clear(&builder->board, builder->open, NOWHERE, builder->order[0]);
    choose_turn(&cycle);
    for (uint32_t rank = cycle.slots; rank > 0; rank--)
        labelling_claim(labelling, builder->order[rank],
                        builder->order[slot_for(&cycle, builder->order[rank]) + 1]);
    struct exchange exchange = {.twist.context = builder->context,
                                .approach.context = builder->context};
    plan_exchange(builder, &exchange);
    if (builder_status(builder) == FIFTEEN_OK)
        sort_base_cycle(&cycle, &exchange);
    if (builder_status(builder) == FIFTEEN_OK)
        builder_solve_path(builder, builder->order, cycle.slots + 1, true);
    moves_clear(&exchange.twist);
    moves_clear(&exchange.approach);
}

/* Runs the blank through the ear, which shifts its tiles by one, and takes in the tile at one end.
 * On its way to the other end, the blank goes round `barred`. */
static void shift_ear(struct builder *builder, const struct ear *ear, bool forwards,
                      uint32_t barred)
{
    const uint32_t *cells = builder->order + ear->first;
    uint32_t blank = forwards ? ear->to : ear->from;
    recorder_clear(&builder->board, builder->open, barred, blank);
    for (uint32_t i = 0; i < ear->size; i++) {
        uint32_t cell = cells[forwards ? ear->size - 1 - i : i];
        recorder_slide(&builder->board, cell, blank);
        blank = cell;
    }
    recorder_slide(&builder->board, forwards ? ear->from : ear->to, blank);
}

/* Shifts the ear until a tile that can take the label drops out, parks that tile, and shifts
 * back. */
static void extract(const struct labelling *labelling, const struct ear *ear, uint32_t label)
{
    struct builder *builder = labelling->builder;
    uint32_t shifts = 1;
    while (!labelling_claim(labelling, label, builder->order[ear->first + ear->size - shifts]))
        shifts++;
    for (uint32_t i = 0; i < shifts && builder_status(builder) == FIFTEEN_OK; i++)
        shift_ear(builder, ear, true, NOWHERE);
    if (builder_status(builder) != FIFTEEN_OK)
        return;
    lazy_bfs_begin_at(&builder->route, builder->open, ear->from);
    lazy_bfs_find(&builder->route, builder->board.labels, label);
    uint32_t way_back = lazy_bfs_from(&builder->route, ear->to);
    uint32_t parking = builder_other_neighbour(builder, ear->to, way_back, ear->from);
    builder_move_labelled(builder, label, parking);
    for (uint32_t i = 0; i < shifts && builder_status(builder) == FIFTEEN_OK; i++)
        shift_ear(builder, ear, false, parking);
}

/* Moves to `target` the nearest tile that can take the label. False if no open cell has one. */
static bool fetch(const struct labelling *labelling, uint32_t label, uint32_t target)
{
    struct builder *builder = labelling->builder;
    if (!labelling_is_free(labelling, label))
        return builder_move_labelled(builder, label, target);
    return builder_move_nearest(builder, builder->goal.tiles[label], target) &&
           labelling_claim(labelling, label, target);
}

/* Feeds in the ear's tiles after the first `placed`, each pushing the others on, like a train. The
 * ear's cells must be closed. Each tile costs one more shift forwards than backwards. */
static void feed_train(const struct labelling *labelling, const struct ear *ear, uint32_t placed)
{
    struct builder *builder = labelling->builder;
    for (; placed < ear->size; placed++) {
        uint32_t label = builder->order[ear->first + ear->size - 1 - placed];
        if (!fetch(labelling, label, ear->from)) {
            extract(labelling, ear, label);
            builder_move_labelled(builder, label, ear->from);
        }
        if (builder_status(builder) != FIFTEEN_OK)
            return;
        shift_ear(builder, ear, true, ear->from);
    }
}

static bool is_filled(const struct labelling *labelling, const struct ear *ear)
{
    const uint32_t *cells = labelling->builder->order + ear->first;
    for (uint32_t i = ear->size; i-- > 0;)
        if (!labelling_claim(labelling, cells[i], cells[i]))
            return false;
    return true;
}

static uint32_t blank_of(const struct builder *builder)
{
    return builder->board.places[builder->order[0]];
}

static void close_ear(struct builder *builder, const struct ear *ear, uint32_t barred)
{
    if (builder->rank[blank_of(builder)] >= ear->first)
        recorder_clear(&builder->board, builder->open, barred, ear->to);
    builder_set_open(builder, builder->order + ear->first, ear->size, false);
}

static void fill_ear(const struct labelling *labelling, const struct ear *ear)
{
    const uint32_t *cells = labelling->builder->order + ear->first;
    bool filled = is_filled(labelling, ear);
    if (!filled)
        fetch(labelling, cells[ear->size - 1], cells[0]);
    close_ear(labelling->builder, ear, cells[0]);
    feed_train(labelling, ear, filled ? ear->size : 1);
}

/* The parity invariant of the first `count` cells of `order`: no move changes it while the blank
 * stays in a bipartite part of them. */
static bool has_wrong_parity(struct builder *builder, uint32_t count)
{
    return labelling_is_odd(builder, count) !=
           (builder->side[blank_of(builder)] != builder->side[builder->order[0]]);
}

/* The cells before this ear are bipartite, so it is the last chance to put the parity right. Every
 * shift flips it, and the number of shifts to come is known. */
static void fill_first_odd_ear(const struct labelling *labelling, const struct ear *ear)
{
    struct builder *builder = labelling->builder;
    bool filled = is_filled(labelling, ear);
    close_ear(builder, ear, NOWHERE);
    bool wrong = has_wrong_parity(builder, ear->first + ear->size);
    if (filled && !wrong)
        return;
    if (wrong != (ear->size % 2 == 1))
        shift_ear(builder, ear, true, NOWHERE);
    feed_train(labelling, ear, 0);
}

void builder_solve_block(struct builder *builder, const uint32_t *cells, uint32_t count)
{
    builder_plan_ears(builder, cells, count, false);
    if (builder_status(builder) != FIFTEEN_OK || solve_small_block(builder))
        return;
    recorder_clear(&builder->goal, builder->open, NOWHERE, builder->order[0]);
    recorder_clear(&builder->board, builder->open, NOWHERE, builder->order[0]);
    struct labelling labelling = labelling_begin(builder);
    if (builder_status(builder) != FIFTEEN_OK)
        return;
    uint32_t first_odd = 0;
    while (first_odd < builder->ear_count && !builder->ears[first_odd].odd)
        first_odd++;
    if (first_odd == builder->ear_count && has_wrong_parity(builder, count))
        recorder_swap_labels(&builder->board, labelling.parity_pair[0], labelling.parity_pair[1]);
    for (uint32_t i = builder->ear_count - 1; i > 0 && builder_status(builder) == FIFTEEN_OK; i--) {
        if (i == first_odd)
            fill_first_odd_ear(&labelling, &builder->ears[i]);
        else
            fill_ear(&labelling, &builder->ears[i]);
    }
    if (builder_status(builder) == FIFTEEN_OK)
        solve_base_cycle(&labelling);
}
