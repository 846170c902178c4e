/* Moving one tile to one cell of a graph. Where a blank can get round the tile, it just follows a
 * shortest path. At a cut vertex or in a corridor, the way ahead must be emptied first, and the
 * tile may have to wait in a siding, a side branch of a junction, while blanks pass it. */
#include "construct/graph/builder.h"

/* Indices into `scratch`, which lists the cells that must be empty before the tile goes on. The
 * first two are used only when it has to stand aside; from AHEAD come the cells on its way. */
enum { SIDING, JUNCTION, AHEAD };

static bool is_bridge(const struct builder *builder, uint32_t a, uint32_t b)
{
    return builder->bridge_parent[a] == b || builder->bridge_parent[b] == a;
}

static bool is_junction(const struct builder *builder, uint32_t cell)
{
    return builder_degree(builder, cell) > 2;
}

/* Makes `route` lead to the target from the nearest cell where `values` has `wanted`. */
static uint32_t plot_route(struct builder *builder, const uint32_t *values, uint32_t wanted,
                           uint32_t target)
{
    lazy_bfs_begin_at(&builder->route, builder->open, target);
    return lazy_bfs_find(&builder->route, values, wanted);
}

/* Moves the tile to whichever neighbour on a shortest path a blank can reach first; on a grid that
 * gives the cheap zigzag. Returns that neighbour, or NOWHERE if no blank can get round the tile. */
static uint32_t step_nearer(struct builder *builder, uint32_t at)
{
    const uint32_t *neighbours = graph_neighbours(builder->graph, at);
    lazy_bfs_begin(&builder->board.bfs, builder->open, at);
    for (uint32_t i = 0; i < graph_degree(builder->graph, at); i++)
        if (lazy_bfs_distance(&builder->route, neighbours[i]) <
            lazy_bfs_distance(&builder->route, at))
            lazy_bfs_add_source(&builder->board.bfs, neighbours[i]);
    uint32_t next = recorder_clear_source(&builder->board);
    if (next != NOWHERE)
        recorder_slide(&builder->board, at, next);
    return next;
}

/* Starts a search for blanks from the neighbours of `at` other than `a` and `b`. */
static void search_around(struct builder *builder, uint32_t at, uint32_t a, uint32_t b)
{
    const uint32_t *neighbours = graph_neighbours(builder->graph, at);
    lazy_bfs_begin(&builder->board.bfs, builder->open, at);
    for (uint32_t i = 0; i < graph_degree(builder->graph, at); i++)
        if (neighbours[i] != a && neighbours[i] != b)
            lazy_bfs_add_source(&builder->board.bfs, neighbours[i]);
}

/* Steps to any neighbour but `a` and `b`, and returns it. */
static uint32_t step_aside(struct builder *builder, uint32_t at, uint32_t a, uint32_t b)
{
    search_around(builder, at, a, b);
    uint32_t aside = recorder_clear_source(&builder->board);
    recorder_slide(&builder->board, at, aside);
    return aside;
}

/* Counts up to `enough` blanks that can get to a cell without passing the tile. */
static uint32_t count_blanks(struct builder *builder, uint32_t tile_at, uint32_t cell,
                             uint32_t enough)
{
    lazy_bfs_begin(&builder->board.bfs, builder->open, tile_at);
    lazy_bfs_add_source(&builder->board.bfs, cell);
    uint32_t count = 0;
    while (count < enough && lazy_bfs_find(&builder->board.bfs, builder->board.tiles, 0) != NOWHERE)
        count++;
    return count;
}

/* Lists the cells ahead in `scratch`, and counts them. Down a corridor the list goes one cell past
 * the next junction, so that the tile has a blank on both sides when it gets there. */
static uint32_t look_ahead(struct builder *builder, uint32_t at)
{
    uint32_t *ahead = builder->scratch + AHEAD;
    uint32_t count = 0;
    bool onward = is_bridge(builder, at, lazy_bfs_from(&builder->route, at));
    ahead[count++] = at = lazy_bfs_from(&builder->route, at);
    while (onward && lazy_bfs_from(&builder->route, at) != NOWHERE) {
        onward = !is_junction(builder, at);
        ahead[count++] = at = lazy_bfs_from(&builder->route, at);
    }
    return count;
}

/* Parks the tile in a siding while blanks move through the junction. That cuts off the blanks
 * behind the tile, so if the others are too few, the tile changes to a second siding, from which
 * all blanks but one have been taken. Returns false, with the tile one step back, if every blank is
 * down that one corridor. */
static bool let_blanks_pass(struct builder *builder, uint32_t *at, uint32_t count)
{
    struct recorder *board = &builder->board;
    uint32_t *scratch = builder->scratch;
    uint32_t junction = scratch[JUNCTION] = *at;
    *at = step_aside(builder, junction, scratch[AHEAD], NOWHERE);
    uint32_t within_reach = count_blanks(builder, *at, junction, count + 1);
    if (!is_junction(builder, junction) || (within_reach == 1 && is_bridge(builder, junction, *at)))
        return false;
    if (within_reach <= count) {
        scratch[SIDING] = builder_other_neighbour(builder, junction, *at, scratch[AHEAD]);
        if (within_reach > 1)
            recorder_gather(board, builder->open, *at, scratch, within_reach, within_reach);
        recorder_slide(board, *at, junction);
        *at = step_aside(builder, junction, scratch[AHEAD], *at);
    }
    recorder_gather(board, builder->open, *at, scratch + JUNCTION, count + 1, count + 1);
    recorder_slide(board, *at, junction);
    *at = junction;
    return true;
}

/* Moves the tile back to the junction behind it, and returns that. As the tile is not stuck, it can
 * get there whenever it cannot go on. */
static uint32_t back_off(struct builder *builder, uint32_t previous, uint32_t at)
{
    while (!is_junction(builder, at)) {
        uint32_t next = step_aside(builder, at, previous, NOWHERE);
        previous = at;
        at = next;
    }
    return at;
}

/* Gets past a cut vertex or down a corridor, or else backs off. Returns the tile's new cell. */
static uint32_t force_way(struct builder *builder, uint32_t at, uint32_t target)
{
    const uint32_t *ahead = builder->scratch + AHEAD;
    uint32_t count = look_ahead(builder, at);
    uint32_t start = at;
    if (count_blanks(builder, at, ahead[0], count) == count) {
        recorder_gather(&builder->board, builder->open, at, ahead, count, count);
    } else if (!let_blanks_pass(builder, &at, count)) {
        at = back_off(builder, start, at);
        return plot_route(builder, builder->board.labels, builder->board.labels[at], target);
    }
    for (uint32_t i = 0; i < count && (i == 0 || !is_junction(builder, at)); i++) {
        recorder_slide(&builder->board, at, ahead[i]);
        at = ahead[i];
    }
    return at;
}

static bool move_tile(struct builder *builder, const uint32_t *values, uint32_t wanted,
                      uint32_t target)
{
    uint32_t at = plot_route(builder, values, wanted, target);
    while (at != target && at != NOWHERE) {
        bool narrow = is_bridge(builder, at, lazy_bfs_from(&builder->route, at));
        uint32_t next = narrow ? NOWHERE : step_nearer(builder, at);
        at = next == NOWHERE ? force_way(builder, at, target) : next;
    }
    return at == target;
}

bool builder_move_nearest(struct builder *builder, uint32_t tile, uint32_t target)
{
    return move_tile(builder, builder->board.tiles, tile, target);
}

bool builder_move_labelled(struct builder *builder, uint32_t label, uint32_t target)
{
    return move_tile(builder, builder->board.labels, label, target);
}
