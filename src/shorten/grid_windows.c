/* Shortening on a grid with one blank, in the single-tile metric, by a fast search of its own.
 *
 * A window is a run of consecutive moves. Its effect does not depend on which tiles lie there, so
 * it is played on a small board of its own, where each tile is named by the cell on which it began.
 * A depth-first search, bounded by Manhattan distance and linear conflicts, looks for a shorter
 * way.
 *
 * A window's slack is the number of its moves that take a tile back towards where it began. Without
 * slack it is already shortest, and the cost of the search depends far more on slack than on
 * length. So the first pass over the moves takes windows with a slack of 1, the next of 2, and so
 * on. */
#include "shorten/shorten.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "shorten/cycles.h"

#include <string.h>

enum { WINDOW_MOVES = 128, WINDOW_SIDE = 64 };

struct grid_window {
    const struct budget *budget;
    fifteen_status status; /* Of the latest budget_poll(). */
    uint64_t nodes;        /* Of all searches since window_start(). */
    uint64_t node_limit;
    uint64_t next_poll;

    const uint8_t *steps;
    size_t length;                 /* The moves in the window. */
    unsigned distance;             /* The Manhattan distance of their effect. */
    uint8_t shorter[WINDOW_MOVES]; /* What the search found. */
    size_t shorter_length;

    unsigned blank;
    unsigned low[2], high[2]; /* The columns and rows that the search may use. */
    uint8_t conflicts[2][WINDOW_SIDE];
    uint16_t tiles[WINDOW_SIDE * WINDOW_SIDE];
};

static bool window_stopped(const struct grid_window *window)
{
    return window->status != FIFTEEN_OK || window->nodes >= window->node_limit;
}

enum { ACROSS, UPRIGHT }; /* The axes. */
enum { SIDE_BITS = 6, CENTRE = WINDOW_SIDE / 2, POLL_INTERVAL = 1 << 15 };
/* The blank's name is a cell in no row or column that the search uses. */
enum { BLANK_NAME = 0 };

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
    window->tiles[next] = BLANK_NAME;
    window->blank = next;
}

static void window_start(struct grid_window *window, const struct budget *budget,
                         uint64_t node_limit)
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

/* Plays moves from the small board's centre until the slack is used up or the blank nears the edge.
 * The search then leads from the end of the window back to its start. */
static void fill_window(struct grid_window *window, size_t count, unsigned slack)
{
    window->blank = CENTRE * WINDOW_SIDE + CENTRE;
    window->tiles[window->blank] = BLANK_NAME;
    window->low[ACROSS] = window->low[UPRIGHT] = CENTRE;
    window->high[ACROSS] = window->high[UPRIGHT] = CENTRE;
    window->distance = 0;
    for (window->length = 0; window->length < count; window->length++) {
        enum direction direction = window->steps[window->length];
        unsigned axis = axis_of(direction);
        unsigned next = grid_step(small_board, window->blank, direction);
        unsigned reach = coordinate(next, axis);
        bool is_slack = pushed_home(window->tiles[next], next, direction);
        if (reach == 1 || reach == WINDOW_SIDE - 1 || (is_slack && slack-- == 0))
            break;
        window->distance = is_slack ? window->distance - 1 : window->distance + 1;
        window->low[axis] = reach < window->low[axis] ? reach : window->low[axis];
        window->high[axis] = reach > window->high[axis] ? reach : window->high[axis];
        slide(window, direction);
    }
}

/* Lets the search use one more line on each side, where the real board has one. */
static void widen(struct grid_window *window, unsigned axis, uint32_t start, uint32_t side)
{
    window->low[axis] -= CENTRE - window->low[axis] < start;
    window->high[axis] += start + (window->high[axis] - CENTRE) + 1 < side;
}

/* Counts the linear conflicts in the line whose coordinate along `axis` is `line`: the tiles that
 * must leave it to let the others that belong there pass. They are those outside a longest
 * increasing subsequence. */
static uint8_t count_conflicts(const struct grid_window *window, unsigned axis, unsigned line)
{
    unsigned along = axis ^ 1U;
    uint64_t tails = 0; /* A bit for the least last element of a subsequence of each length. */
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
    /* The recursion unwinds last move first, which reverses the path as is needed. */
    if (found)
        window->shorter[window->shorter_length++] = (uint8_t)direction_reversed(direction);
    return found;
}

/* One iteration of IDA*, at the highest useful threshold: most windows are already shortest, and
 * that is the quickest proof. It recurses at most WINDOW_MOVES deep. */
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

/* Makes a window of as many of the `count` moves, played from the cell `blank`, as have at most
 * this slack. Returns true if it finds shorter moves on the cells that they touch and the
 * neighbours of those. */
static bool window_shorten(struct grid_window *window, struct grid grid, uint32_t blank,
                           const uint8_t *steps, size_t count, unsigned slack)
{
    window->steps = steps;
    window->shorter_length = 0;
    fill_window(window, count < WINDOW_MOVES ? count : WINDOW_MOVES, slack);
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

/* A pass cuts the moves into segments that threads shorten on their own. The cuts and each
 * segment's share of the nodes depend only on the moves, so the number of threads changes
 * nothing. */
enum { FEWEST_SEGMENTS = 8, SMALLEST_SEGMENT = 512, LARGEST_SEGMENT = 8192 };
/* Each move lies in about this many windows of a pass. */
enum { OVERLAP = 3 };

struct segment {
    uint8_t *steps;
    size_t length;
    uint32_t blank; /* Before its first move. */
    uint64_t nodes; /* Its share of the budget, and afterwards what it spent. */
    bool saturated; /* More slack would have made no window longer. */
    fifteen_status status;
};

struct window_pass {
    struct grid grid;
    const struct budget *budget;
    unsigned slack;
    struct segment *segments;
    size_t count;
};

static uint32_t follow(struct grid grid, uint32_t blank, const uint8_t *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        blank = grid_step(grid, blank, steps[i]);
    return blank;
}

static void splice(struct segment *segment, size_t first, const struct grid_window *window)
{
    uint8_t *steps = segment->steps + first;
    memcpy(steps, window->shorter, window->shorter_length);
    memmove(steps + window->shorter_length, steps + window->length,
            segment->length - first - window->length);
    segment->length -= window->length - window->shorter_length;
}

static void shorten_segment(void *shared, unsigned worker, size_t index)
{
    (void)worker;
    const struct window_pass *pass = shared;
    struct segment *segment = &pass->segments[index];
    struct grid_window window;
    window_start(&window, pass->budget, segment->nodes);
    uint32_t blank = segment->blank;
    size_t first = 0;
    while (!window_stopped(&window)) {
        size_t left = segment->length - first;
        if (window_shorten(&window, pass->grid, blank, segment->steps + first, left, pass->slack)) {
            splice(segment, first, &window);
            /* The new moves may combine with those before them. */
            for (size_t back = window.length / 2; back > 0 && first > 0; back--)
                blank = grid_step(pass->grid, blank, direction_reversed(segment->steps[--first]));
            continue;
        }
        segment->saturated &= window.length - window.distance < 2 * (size_t)pass->slack;
        if (window.length == left)
            break;
        size_t stride = window.length / OVERLAP + 1;
        blank = follow(pass->grid, blank, segment->steps + first, stride);
        first += stride;
    }
    segment->status = window.status;
    segment->nodes = window.nodes;
}

static size_t segment_size(size_t length)
{
    size_t size = length / FEWEST_SEGMENTS;
    if (size < SMALLEST_SEGMENT)
        return SMALLEST_SEGMENT;
    return size < LARGEST_SEGMENT ? size : LARGEST_SEGMENT;
}

static void cut_segments(struct window_pass *pass, uint32_t blank, const fifteen_moves *moves,
                         size_t size, uint64_t max_nodes)
{
    /* Every other pass begins with half a segment, so that no cut stays in one place. */
    size_t length = pass->slack % 2 == 1 && moves->length > size ? size / 2 : size;
    pass->count = 0;
    for (size_t first = 0; first < moves->length; first += length, length = size) {
        length = length < moves->length - first ? length : moves->length - first;
        pass->segments[pass->count++] = (struct segment){
            .steps = moves->steps + first,
            .length = length,
            .blank = blank,
            .nodes = max_nodes / moves->length * length,
            .saturated = true,
        };
        blank = follow(pass->grid, blank, moves->steps + first, length);
    }
}

/* Closes the gaps between the segments, and returns their totals. */
static struct segment join_segments(const struct window_pass *pass, fifteen_moves *moves)
{
    struct segment whole = {.saturated = true};
    moves->length = 0;
    for (const struct segment *segment = pass->segments; segment < pass->segments + pass->count;
         segment++) {
        memmove(moves->steps + moves->length, segment->steps, segment->length);
        moves->length += segment->length;
        whole.nodes += segment->nodes;
        whole.saturated &= segment->saturated;
        whole.status = whole.status != FIFTEEN_OK ? whole.status : segment->status;
    }
    return whole;
}

fifteen_status shorten_moves(const struct grid_problem *start, fifteen_moves *moves,
                             struct shortening *shortening)
{
    fifteen_status status = remove_grid_cycles(start, moves, shortening->budget);
    if (status != FIFTEEN_OK)
        return status;
    size_t size = segment_size(moves->length);
    struct window_pass pass = {
        .grid = start->grid,
        .budget = shortening->budget,
        .segments =
            memory_allocate(start->context, moves->length / size + 2, sizeof *pass.segments),
    };
    if (!pass.segments)
        return FIFTEEN_NO_MEMORY;

    struct segment whole = {0};
    while (whole.status == FIFTEEN_OK && !whole.saturated &&
           shortening->nodes + moves->length < shortening->max_nodes) {
        pass.slack++;
        cut_segments(&pass, start->blank, moves, size, shortening->max_nodes - shortening->nodes);
        parallel_each(shortening->threads, pass.count, shorten_segment, &pass);
        whole = join_segments(&pass, moves);
        shortening->nodes += whole.nodes;
    }
    memory_free(start->context, pass.segments);
    return whole.status;
}
