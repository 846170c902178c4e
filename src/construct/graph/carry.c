#include "construct/graph/carry.h"

/* `lane` lists the cells that must be empty before the tile goes on: these two, used only when it
 * has to stand aside, and then those on its way. */
enum { SIDING, JUNCTION, AHEAD };

static bool is_bridge(const struct yard *yard, uint32_t a, uint32_t b)
{
    return yard->stem[a] == b || yard->stem[b] == a;
}

static bool is_junction(const struct yard *yard, uint32_t cell)
{
    return yard_degree(yard, cell) > 2;
}

/* Makes `route` lead to the target from the nearest cell where `values` has `wanted`. */
static uint32_t plot_route(struct yard *yard, const uint32_t *values, uint32_t wanted,
                           uint32_t target)
{
    probe_begin_at(&yard->route, yard->open, target);
    return probe_find(&yard->route, values, wanted);
}

/* Steps to whichever neighbour on the way a blank gets to first, which on a grid makes the cheap
 * staircase. Returns that neighbour, or NOWHERE if no blank can get round the tile. */
static uint32_t step_nearer(struct yard *yard, uint32_t at)
{
    const uint32_t *neighbours = graph_neighbours(yard->graph, at);
    probe_begin(&yard->board.probe, yard->open, at);
    for (uint32_t i = 0; i < graph_degree(yard->graph, at); i++)
        if (probe_distance(&yard->route, neighbours[i]) < probe_distance(&yard->route, at))
            probe_add_source(&yard->board.probe, neighbours[i]);
    uint32_t next = mover_clear_source(&yard->board);
    if (next != NOWHERE)
        mover_slide(&yard->board, at, next);
    return next;
}

/* Starts a search for blanks from the neighbours of `at` other than `a` and `b`. */
static void probe_around(struct yard *yard, uint32_t at, uint32_t a, uint32_t b)
{
    const uint32_t *neighbours = graph_neighbours(yard->graph, at);
    probe_begin(&yard->board.probe, yard->open, at);
    for (uint32_t i = 0; i < graph_degree(yard->graph, at); i++)
        if (neighbours[i] != a && neighbours[i] != b)
            probe_add_source(&yard->board.probe, neighbours[i]);
}

/* Steps to any neighbour but `a` and `b`, and returns it. */
static uint32_t step_aside(struct yard *yard, uint32_t at, uint32_t a, uint32_t b)
{
    probe_around(yard, at, a, b);
    uint32_t aside = mover_clear_source(&yard->board);
    mover_slide(&yard->board, at, aside);
    return aside;
}

/* Counts up to `enough` blanks that can get to a cell without passing the tile. */
static uint32_t count_blanks(struct yard *yard, uint32_t tile_at, uint32_t cell, uint32_t enough)
{
    probe_begin(&yard->board.probe, yard->open, tile_at);
    probe_add_source(&yard->board.probe, cell);
    uint32_t count = 0;
    while (count < enough && probe_find(&yard->board.probe, yard->board.tiles, 0) != NOWHERE)
        count++;
    return count;
}

/* Lists the way ahead and counts it. Down a corridor it goes one cell past the next junction, so
 * that the tile has a blank on both sides when it gets there. */
static uint32_t look_ahead(struct yard *yard, uint32_t at)
{
    uint32_t *ahead = yard->lane + AHEAD;
    uint32_t count = 0;
    bool onward = is_bridge(yard, at, probe_from(&yard->route, at));
    ahead[count++] = at = probe_from(&yard->route, at);
    while (onward && probe_from(&yard->route, at) != NOWHERE) {
        onward = !is_junction(yard, at);
        ahead[count++] = at = probe_from(&yard->route, at);
    }
    return count;
}

/* Stands aside while blanks flow through the junction. Those behind the tile are cut off, so if the
 * others are too few it changes to a second siding, which has been drained but for its first cell.
 * Returns false, with the tile one step back, if every blank is down that one corridor. */
static bool let_blanks_pass(struct yard *yard, uint32_t *at, uint32_t count)
{
    struct mover *board = &yard->board;
    uint32_t *lane = yard->lane;
    uint32_t junction = lane[JUNCTION] = *at;
    *at = step_aside(yard, junction, lane[AHEAD], NOWHERE);
    uint32_t within_reach = count_blanks(yard, *at, junction, count + 1);
    if (!is_junction(yard, junction) || (within_reach == 1 && is_bridge(yard, junction, *at)))
        return false;
    if (within_reach <= count) {
        lane[SIDING] = yard_other_neighbour(yard, junction, *at, lane[AHEAD]);
        if (within_reach > 1)
            mover_gather(board, yard->open, *at, lane, within_reach, within_reach);
        mover_slide(board, *at, junction);
        *at = step_aside(yard, junction, lane[AHEAD], *at);
    }
    mover_gather(board, yard->open, *at, lane + JUNCTION, count + 1, count + 1);
    mover_slide(board, *at, junction);
    *at = junction;
    return true;
}

/* The tile is not stuck, so if it cannot go on, it can get to the junction behind it. */
static uint32_t back_off(struct yard *yard, uint32_t previous, uint32_t at)
{
    while (!is_junction(yard, at)) {
        uint32_t next = step_aside(yard, at, previous, NOWHERE);
        previous = at;
        at = next;
    }
    return at;
}

/* Gets past a cut vertex or down a corridor, or else backs off. Returns the tile's new cell. */
static uint32_t force_way(struct yard *yard, uint32_t at, uint32_t target)
{
    const uint32_t *ahead = yard->lane + AHEAD;
    uint32_t count = look_ahead(yard, at);
    uint32_t start = at;
    if (count_blanks(yard, at, ahead[0], count) == count) {
        mover_gather(&yard->board, yard->open, at, ahead, count, count);
    } else if (!let_blanks_pass(yard, &at, count)) {
        at = back_off(yard, start, at);
        return plot_route(yard, yard->board.names, yard->board.names[at], target);
    }
    for (uint32_t i = 0; i < count && (i == 0 || !is_junction(yard, at)); i++) {
        mover_slide(&yard->board, at, ahead[i]);
        at = ahead[i];
    }
    return at;
}

static bool carry(struct yard *yard, const uint32_t *values, uint32_t wanted, uint32_t target)
{
    uint32_t at = plot_route(yard, values, wanted, target);
    while (at != target && at != NOWHERE) {
        bool narrow = is_bridge(yard, at, probe_from(&yard->route, at));
        uint32_t next = narrow ? NOWHERE : step_nearer(yard, at);
        at = next == NOWHERE ? force_way(yard, at, target) : next;
    }
    return at == target;
}

bool carry_nearest(struct yard *yard, uint32_t tile, uint32_t target)
{
    return carry(yard, yard->board.tiles, tile, target);
}

bool carry_named(struct yard *yard, uint32_t name, uint32_t target)
{
    return carry(yard, yard->board.names, name, target);
}
