#include "shorten/window.h"

enum { ACROSS, UPRIGHT }; /* The axes. */
enum { SIDE_BITS = 6, CENTRE = WINDOW_SIDE / 2, POLL_INTERVAL = 1 << 15 };
/* The blank's name, which lies in no row or column that the search uses. */
enum { BLANK = 0 };

static const struct grid small_board = {WINDOW_SIDE, WINDOW_SIDE};

static unsigned coordinate(unsigned cell, unsigned axis)
{
    return cell >> (axis * SIDE_BITS) & (WINDOW_SIDE - 1);
}

static unsigned axis_of(enum direction direction)
{
    return direction_is_vertical(direction) ? UPRIGHT : ACROSS;
}

/* Whether a tile that the blank meets on `cell` is pushed towards the cell that names it. */
static bool pushed_home(unsigned tile, unsigned cell, enum direction direction)
{
    unsigned home = coordinate(tile, axis_of(direction));
    unsigned here = coordinate(cell, axis_of(direction));
    return direction >= RIGHT ? home < here : home > here;
}

static void slide(struct grid_window *window, enum direction direction)
{
    unsigned next = grid_step(small_board, window->blank, direction);
    window->tiles[window->blank] = window->tiles[next];
    window->tiles[next] = BLANK;
    window->blank = next;
}

void window_start(struct grid_window *window, const struct budget *budget, uint64_t node_limit)
{
    *window = (struct grid_window){.budget = budget, .node_limit = node_limit};
    for (unsigned cell = 0; cell < grid_cells(small_board); cell++)
        window->tiles[cell] = (uint16_t)cell;
}

/* Gives each tile on the blank's path the name of its cell again. */
static void wipe(struct grid_window *window)
{
    unsigned cell = CENTRE * WINDOW_SIDE + CENTRE;
    window->tiles[cell] = (uint16_t)cell;
    for (size_t i = 0; i < window->length; i++) {
        cell = grid_step(small_board, cell, window->steps[i]);
        window->tiles[cell] = (uint16_t)cell;
    }
}

/* Plays moves from the centre until a limit is met. The search then leads from the end of
 * the window back to its start. */
static void take_in(struct grid_window *window, size_t count, unsigned slack)
{
    window->blank = CENTRE * WINDOW_SIDE + CENTRE;
    window->tiles[window->blank] = BLANK;
    window->low[ACROSS] = window->low[UPRIGHT] = CENTRE;
    window->high[ACROSS] = window->high[UPRIGHT] = CENTRE;
    window->distance = 0;
    for (window->length = 0; window->length < count; window->length++) {
        enum direction direction = window->steps[window->length];
        unsigned axis = axis_of(direction);
        unsigned next = grid_step(small_board, window->blank, direction);
        unsigned reach = coordinate(next, axis);
        bool setback = pushed_home(window->tiles[next], next, direction);
        if (reach == 1 || reach == WINDOW_SIDE - 1 || (setback && slack-- == 0))
            break;
        window->distance = setback ? window->distance - 1 : window->distance + 1;
        window->low[axis] = reach < window->low[axis] ? reach : window->low[axis];
        window->high[axis] = reach > window->high[axis] ? reach : window->high[axis];
        slide(window, direction);
    }
}

/* Adds the neighbouring lines, where the real board has them. */
static void widen(struct grid_window *window, unsigned axis, uint32_t start, uint32_t side)
{
    window->low[axis] -= CENTRE - window->low[axis] < start;
    window->high[axis] += start + (window->high[axis] - CENTRE) + 1 < side;
}

/* How many tiles must leave the line on which the coordinate along `axis` is `line`, to let the
 * others that belong there pass: those outside a longest increasing subsequence. */
static uint8_t count_conflicts(const struct grid_window *window, unsigned axis, unsigned line)
{
    unsigned along = axis ^ 1U;
    uint64_t tails = 0; /* The least last element of such a subsequence, for each length. */
    uint8_t conflicts = 0;
    for (unsigned i = window->low[along]; i <= window->high[along]; i++) {
        unsigned tile = window->tiles[line << (axis * SIDE_BITS) | i << (along * SIDE_BITS)];
        uint64_t bit = (uint64_t)(coordinate(tile, axis) == line) << coordinate(tile, along);
        uint64_t above = tails & -bit;
        tails ^= (above & -above) | bit;
        conflicts = (uint8_t)(conflicts + (above != 0));
    }
    return conflicts;
}

static bool may_go_on(struct grid_window *window)
{
    if (window->nodes < window->next_poll)
        return true;
    if (!window_stopped(window))
        window->status = budget_poll(window->budget);
    if (window_stopped(window))
        return false;
    uint64_t left = window->node_limit - window->nodes;
    window->next_poll = window->nodes + (left < POLL_INTERVAL ? left : POLL_INTERVAL);
    return true;
}

static bool search(struct grid_window *window, unsigned estimate, unsigned allowed,
                   enum direction last);

/* Makes one move and searches on, if the goal may still be within `allowed` moves after it. */
static inline __attribute__((always_inline)) bool
try_move(struct grid_window *window, unsigned estimate, unsigned allowed, enum direction direction)
{
    unsigned axis = axis_of(direction);
    unsigned from = coordinate(window->blank, axis);
    if (from == (direction >= RIGHT ? window->high[axis] : window->low[axis]))
        return false;
    unsigned next = grid_step(small_board, window->blank, direction);
    unsigned line = coordinate(window->tiles[next], axis);
    uint8_t conflicts = window->conflicts[axis][line];
    /* Conflicts change only when the tile enters its own line, or leaves one that has some. */
    bool recount = line == from || (line == coordinate(next, axis) && conflicts > 0);
    estimate = pushed_home(window->tiles[next], next, direction) ? estimate - 1 : estimate + 1;
    window->nodes++;
    if (estimate > allowed && !recount)
        return false;

    slide(window, direction);
    if (recount) {
        window->conflicts[axis][line] = count_conflicts(window, axis, line);
        estimate = estimate + 2U * window->conflicts[axis][line] - 2U * conflicts;
    }
    bool found = estimate <= allowed && search(window, estimate, allowed, direction);
    window->conflicts[axis][line] = conflicts;
    slide(window, direction_reversed(direction));
    /* Unwinding meets the moves last to first, which turns the way back into the way there. */
    if (found)
        window->shorter[window->shorter_length++] = (uint8_t)direction_reversed(direction);
    return found;
}

/* Depth first, at one bound only: most windows are already shortest, and that is the quickest
 * proof. It goes at most WINDOW_MOVES deep. */
static bool search(struct grid_window *window, unsigned estimate, unsigned allowed,
                   enum direction last)
{
    if (estimate == 0)
        return true;
    return may_go_on(window) && ((last != DOWN && try_move(window, estimate, allowed - 1, UP)) ||
                                 (last != RIGHT && try_move(window, estimate, allowed - 1, LEFT)) ||
                                 (last != LEFT && try_move(window, estimate, allowed - 1, RIGHT)) ||
                                 (last != UP && try_move(window, estimate, allowed - 1, DOWN)));
}

/* Manhattan distance and linear conflicts. */
static unsigned first_estimate(struct grid_window *window)
{
    unsigned estimate = window->distance;
    for (unsigned axis = ACROSS; axis <= UPRIGHT; axis++) {
        for (unsigned line = window->low[axis]; line <= window->high[axis]; line++) {
            window->conflicts[axis][line] = count_conflicts(window, axis, line);
            estimate += 2U * window->conflicts[axis][line];
        }
    }
    return estimate;
}

bool window_shorten(struct grid_window *window, struct grid grid, uint32_t blank,
                    const uint8_t *steps, size_t count, unsigned slack)
{
    window->steps = steps;
    window->shorter_length = 0;
    take_in(window, count < WINDOW_MOVES ? count : WINDOW_MOVES, slack);
    window->nodes += window->length;

    bool found = false;
    if (may_go_on(window) && window->distance < window->length) {
        widen(window, ACROSS, blank % grid.width, grid.width);
        widen(window, UPRIGHT, blank / grid.width, grid.height);
        unsigned estimate = first_estimate(window);
        /* Two paths of the blank between the same cells differ by an even number of moves. */
        unsigned allowed = (unsigned)window->length - 2;
        found = estimate <= allowed && search(window, estimate, allowed, DIRECTIONS);
    }
    wipe(window);
    return found;
}
