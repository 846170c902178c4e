/* Solving a room with two blanks or more, where every arrangement can be reached. The ears are
 * filled from last to first, while a reserve of blanks stays on the open cells. */
#include "construct/graph/builder.h"

struct room_solver {
    struct builder *builder;
    uint32_t reserve; /* Blanks that stay on open cells to the end, so that tiles can pass. */
};

/* The blanks that it takes to fill an ear from its middle outwards. Closing the middle cell cuts
 * the ear into two dead ends, and the reserve must be able to empty either. */
static uint32_t blanks_to_cut(const struct ear *ear)
{
    return ear->size / 2 + 1;
}

/* The blanks that it takes to pass through the corridor that ends at a cell. */
static uint32_t blanks_to_reach(const struct builder *builder, uint32_t cell)
{
    uint32_t degree = builder_degree(builder, cell);
    if (degree == 2)
        return 0;
    uint32_t blanks = degree > 2 ? 3 : 2;
    for (cell = builder->bridge_parent[cell]; builder_degree(builder, cell) == 2;
         cell = builder->bridge_parent[cell])
        blanks++;
    return blanks;
}

static uint32_t choose_reserve(const struct builder *builder, uint32_t blanks)
{
    uint32_t reserve = 2;
    for (const struct ear *ear = builder->ears; ear < builder->ears + builder->ear_count; ear++) {
        uint32_t wanted = ear->to == NOWHERE ? blanks_to_reach(builder, builder->order[ear->first])
                                             : blanks_to_cut(ear);
        if (wanted > reserve && wanted <= blanks)
            reserve = wanted;
    }
    return reserve;
}

/* An ear's cells are filled from the highest index down: from its far end or, if it is cut, from
 * its middle outwards. */
static uint32_t cell_of(const struct room_solver *room, const struct ear *ear, uint32_t index)
{
    if (blanks_to_cut(ear) <= room->reserve)
        index = index % 2 ? ear->size - 1 - index / 2 : index / 2;
    return room->builder->order[ear->first + index];
}

/* The first cell of the second ear. It ends up blank, so that the first ear can use it. */
static uint32_t siding_of(const struct builder *builder)
{
    return builder->order[builder->ears[builder->ears->to == NOWHERE ? 0 : 1].first];
}

/* Moves the board's blanks to where the goal's are. On a board that is a few moves from its goal,
 * this undoes most of those moves. */
static void align_blanks(struct builder *builder)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < builder->size; i++)
        if (builder->goal.tiles[builder->order[i]] == 0)
            builder->scratch[count++] = builder->order[i];
    recorder_gather(&builder->board, builder->open, NOWHERE, builder->scratch, count, count);
}

/* Moves the goal's nearest blanks to the cells that are filled last. The board does the same, so
 * that if it was nearly solved it still is. */
static void place_reserve(const struct room_solver *room)
{
    struct builder *builder = room->builder;
    uint32_t *last = builder->scratch;
    uint32_t count = 0;
    last[count++] = builder->order[0];
    last[count++] = siding_of(builder);
    for (const struct ear *ear = builder->ears; count < room->reserve; ear++)
        for (uint32_t i = 0; i < ear->size && count < room->reserve; i++)
            if (cell_of(room, ear, i) != last[1])
                last[count++] = cell_of(room, ear, i);
    recorder_gather(&builder->goal, builder->open, NOWHERE, last, count, count);
    recorder_gather(&builder->board, builder->open, NOWHERE, last, count, count);
}

static void fill_cell(struct builder *builder, uint32_t cell)
{
    if (builder->goal.tiles[cell] == 0)
        recorder_clear(&builder->board, builder->open, NOWHERE, cell);
    else
        builder_move_nearest(builder, builder->goal.tiles[cell], cell);
    builder->open[cell] = false;
}

static void fill_from_middle(const struct room_solver *room, const struct ear *ear)
{
    struct builder *builder = room->builder;
    fill_cell(builder, cell_of(room, ear, ear->size - 1));
    for (uint32_t i = 0; i + 1 < ear->size; i++) {
        uint32_t end = i == 0 ? ear->from : ear->to;
        builder->bridge_parent[cell_of(room, ear, i)] = i < 2 ? end : cell_of(room, ear, i - 2);
    }
    for (uint32_t i = ear->size - 1; i-- > 0 && builder_status(builder) == FIFTEEN_OK;)
        fill_cell(builder, cell_of(room, ear, i));
}

/* Lists in `scratch` the loop made of the ear and a shortest way back from its end, and counts
 * it. */
static uint32_t list_loop(struct builder *builder, const struct ear *ear)
{
    uint32_t length = 0;
    for (; length < ear->size; length++)
        builder->scratch[length] = builder->order[ear->first + length];
    lazy_bfs_begin_at(&builder->route, builder->open, ear->from);
    lazy_bfs_find(&builder->route, builder->board.labels, builder->board.labels[ear->to]);
    for (uint32_t cell = ear->to; cell != NOWHERE; cell = lazy_bfs_from(&builder->route, cell))
        builder->scratch[length++] = cell;
    return length;
}

/* Moves every tile on the loop, which has a blank, on by `steps` cells. */
static void turn_loop(struct builder *builder, uint32_t length, uint32_t steps, bool forwards)
{
    const uint32_t *loop = builder->scratch;
    uint32_t back = forwards ? length - 1 : 1;
    for (; steps > 0 && builder_status(builder) == FIFTEEN_OK; steps--) {
        uint32_t to = 0;
        while (builder->board.tiles[loop[to]] != 0)
            to++;
        for (uint32_t i = 1; i < length; i++) {
            uint32_t from = to + back < length ? to + back : to + back - length;
            if (builder->board.tiles[loop[from]] != 0)
                recorder_slide(&builder->board, loop[from], loop[to]);
            to = from;
        }
    }
}

/* Takes a tile with this number out of the ear, from index `first` on, and leaves a blank in its
 * place: the loop turns until the tile can step off it, and then turns back. */
static void extract(struct builder *builder, const struct ear *ear, uint32_t first, uint32_t tile)
{
    uint32_t steps = UINT32_MAX;
    bool forwards = false;
    for (uint32_t i = first; i < ear->size; i++) {
        uint32_t needed = ear->size - i <= i ? ear->size - i : i + 1;
        if (builder->board.tiles[builder->order[ear->first + i]] == tile && needed < steps) {
            steps = needed;
            forwards = ear->size - i <= i;
        }
    }
    uint32_t length = list_loop(builder, ear);
    uint32_t exit = forwards ? ear->to : ear->from;
    uint32_t inward = builder->scratch[forwards ? (ear->size + 1) % length : length - 2];
    uint32_t way_out[] = {exit, builder_other_neighbour(builder, exit, inward, NOWHERE)};
    recorder_gather(&builder->board, builder->open, NOWHERE, way_out, 2, 2);
    turn_loop(builder, length, steps, forwards);
    recorder_slide(&builder->board, way_out[0], way_out[1]);
    turn_loop(builder, length, steps, !forwards);
}

/* Shifts the ear's first `placed` cells on by one, into a gap or by pushing its last tile out. */
static void advance(struct builder *builder, const struct ear *ear, uint32_t placed)
{
    struct recorder *board = &builder->board;
    const uint32_t *cells = builder->order + ear->first;
    uint32_t gap = placed;
    while (gap + 1 < ear->size && board->tiles[cells[gap]] != 0)
        gap++;
    if (board->tiles[cells[gap]] != 0) {
        recorder_clear(board, builder->open, NOWHERE, ear->to);
        recorder_slide(board, cells[gap], ear->to);
    }
    for (; gap > 0; gap--)
        if (board->tiles[cells[gap - 1]] != 0)
            recorder_slide(board, cells[gap - 1], cells[gap]);
}

/* Feeds the ear's tiles in at its first cell, each pushing the others on, like a train. The open
 * cells keep their reserve. */
static void fill_as_train(const struct room_solver *room, const struct ear *ear)
{
    struct builder *builder = room->builder;
    const uint32_t *cells = builder->order + ear->first;
    uint32_t blanks = room->reserve < ear->first ? room->reserve : ear->first;
    if (ear == builder->ears)
        recorder_gather(&builder->board, builder->open, NOWHERE,
                        (uint32_t[]){ear->from, siding_of(builder)}, 2, 2);
    else
        recorder_gather(&builder->board, builder->open, NOWHERE, builder->order, ear->first,
                        blanks);
    builder_set_open(builder, cells, ear->size, false);
    for (uint32_t placed = 0; placed < ear->size; placed++) {
        uint32_t tile = builder->goal.tiles[cells[ear->size - 1 - placed]];
        lazy_bfs_begin_at(&builder->route, builder->open, ear->from);
        if (tile != 0 && lazy_bfs_find(&builder->route, builder->board.tiles, tile) == NOWHERE)
            extract(builder, ear, placed, tile);
        if (builder_status(builder) != FIFTEEN_OK)
            return;
        advance(builder, ear, placed);
        builder->open[cells[0]] = true;
        if (tile != 0)
            builder_move_nearest(builder, tile, cells[0]);
        builder->open[cells[0]] = false;
    }
}

void builder_solve_room(struct builder *builder, const uint32_t *cells, uint32_t count,
                        uint32_t blanks)
{
    builder_plan_ears(builder, cells, count, true);
    if (builder_status(builder) != FIFTEEN_OK)
        return;
    struct room_solver room = {builder, choose_reserve(builder, blanks)};
    align_blanks(builder);
    place_reserve(&room);
    for (uint32_t i = builder->ear_count; i-- > 0 && builder_status(builder) == FIFTEEN_OK;) {
        const struct ear *ear = &builder->ears[i];
        if (i == 0)
            builder->open[siding_of(builder)] = true;
        if (builder_matches(builder, builder->order + ear->first, ear->size))
            builder_set_open(builder, builder->order + ear->first, ear->size, false);
        else if (blanks_to_cut(ear) <= room.reserve)
            fill_from_middle(&room, ear);
        else
            fill_as_train(&room, ear);
    }
}
