/* Zimmerman's methods: trips of the blank, each to a random cell that it has not visited. */
#include "base/context.h"
#include "base/memory.h"
#include "scramble/draw.h"
#include "scramble/tour.h"

struct trip {
    struct tour *tour;
    struct random *random;
    struct grid grid;
    uint32_t blank;
    uint32_t target;
};

/* The column or row of each side, indexed by direction. */
struct rectangle {
    uint32_t side[DIRECTIONS];
};

/* A set of sides has a bit for each direction. */
enum { SIDE_SETS = 1 << DIRECTIONS };

static void advance(struct trip *trip, enum direction direction)
{
    uint32_t next = grid_step(trip->grid, trip->blank, direction);
    tour_step(trip->tour, trip->blank, next);
    trip->blank = next;
}

/* Closing the wider gap each time goes straight to a diagonal of the target, and then in stairs. */
static void go_direct(struct trip *trip)
{
    uint32_t width = trip->grid.width;
    bool was_vertical = random_below(trip->random, 2);
    while (trip->blank != trip->target) {
        uint32_t across = gap_between(trip->blank % width, trip->target % width);
        uint32_t down = gap_between(trip->blank / width, trip->target / width);
        was_vertical = across == down ? !was_vertical : down > across;
        if (was_vertical)
            advance(trip, trip->blank < trip->target ? DOWN : UP);
        else
            advance(trip, trip->blank % width < trip->target % width ? RIGHT : LEFT);
    }
}

static unsigned sides_through(struct grid grid, struct rectangle rectangle, uint32_t cell)
{
    unsigned sides = 0;
    for (enum direction side = UP; side < DIRECTIONS; side++) {
        uint32_t line = direction_is_vertical(side) ? cell / grid.width : cell % grid.width;
        sides |= (unsigned)(rectangle.side[side] == line) << side;
    }
    return sides;
}

static struct rectangle bounding_box(const struct trip *trip)
{
    uint32_t width = trip->grid.width;
    uint32_t first = trip->blank < trip->target ? trip->blank : trip->target;
    uint32_t last = trip->blank + trip->target - first;
    uint32_t left = first % width < last % width ? first % width : last % width;
    uint32_t right = first % width + last % width - left;
    return (struct rectangle){
        {[UP] = first / width, [LEFT] = left, [RIGHT] = right, [DOWN] = last / width}};
}

/* How far a side of the box can move outwards. */
static uint32_t margin(struct grid grid, struct rectangle box, enum direction side)
{
    if (side == UP || side == LEFT)
        return box.side[side];
    return (side == DOWN ? grid.height : grid.width) - 1 - box.side[side];
}

/* Counts the rectangles through both cells that share exactly the sides `kept` with their box. */
static uint64_t count_rectangles(const struct trip *trip, struct rectangle box, unsigned kept)
{
    if (!(kept & sides_through(trip->grid, box, trip->blank)) ||
        !(kept & sides_through(trip->grid, box, trip->target)))
        return 0;
    uint64_t count = 1;
    for (enum direction side = UP; side < DIRECTIONS; side++) {
        enum direction opposite = direction_reversed(side);
        if (!(kept >> side & 1))
            count *= margin(trip->grid, box, side);
        else if (kept >> opposite & 1 && box.side[side] == box.side[opposite])
            return 0;
    }
    return count;
}

/* Every rectangle of at least 2x2 whose border holds both cells is equally likely. */
static struct rectangle draw_rectangle(const struct trip *trip)
{
    struct rectangle box = bounding_box(trip);
    uint64_t counts[SIDE_SETS];
    uint64_t total = 0;
    for (unsigned kept = 0; kept < SIDE_SETS; kept++)
        total += counts[kept] = count_rectangles(trip, box, kept);
    uint64_t index = draw_below_wide(trip->random, total);
    unsigned kept = 0;
    while (kept + 1 < SIDE_SETS && index >= counts[kept])
        index -= counts[kept++];
    for (enum direction side = UP; side < DIRECTIONS; side++) {
        if (kept >> side & 1)
            continue;
        uint32_t shift = 1 + random_below(trip->random, margin(trip->grid, box, side));
        box.side[side] = side >= RIGHT ? box.side[side] + shift : box.side[side] - shift;
    }
    return box;
}

static void go_round(struct trip *trip)
{
    /* The way along each side, anticlockwise and clockwise. */
    static const enum direction ways[2][DIRECTIONS] = {
        {[UP] = LEFT, [LEFT] = DOWN, [DOWN] = RIGHT, [RIGHT] = UP},
        {[UP] = RIGHT, [RIGHT] = DOWN, [DOWN] = LEFT, [LEFT] = UP},
    };
    if (trip->grid.width == 1 || trip->grid.height == 1) {
        go_direct(trip);
        return;
    }
    struct rectangle rectangle = draw_rectangle(trip);
    const enum direction *way = ways[random_below(trip->random, 2)];
    while (trip->blank != trip->target) {
        unsigned sides = sides_through(trip->grid, rectangle, trip->blank);
        enum direction side = UP;
        /* At a corner, take the side that begins there. */
        while (side < DOWN && (!(sides >> side & 1) || sides >> way[side] & 1))
            side++;
        advance(trip, way[side]);
    }
}

static void go_either_way(struct trip *trip)
{
    if (random_below(trip->random, 2) == 0)
        go_round(trip);
    else
        go_direct(trip);
}

/* The next unvisited cell of a shuffled list is a random one of those that are left. */
static fifteen_status make_trips(struct tour *tour, struct random *random,
                                 void (*go)(struct trip *trip))
{
    const fifteen_board *board = tour->board;
    uint32_t cells = board->puzzle->cell_count;
    uint32_t *targets = memory_allocate(board_context(board), cells, sizeof *targets);
    if (!targets)
        return FAIL_NO_MEMORY(board_context(board));
    for (uint32_t cell = 0; cell < cells; cell++)
        targets[cell] = cell;
    draw_shuffle(random, targets, cells);
    struct trip trip = {tour, random, board->puzzle->grid, board_find(board, BLANK), 0};
    for (uint32_t i = 0; tour_goes_on(tour); i++) {
        trip.target = targets[i];
        if (!tour->visited[trip.target])
            go(&trip);
    }
    memory_free(board_context(board), targets);
    return FIFTEEN_OK;
}

fifteen_status tour_loop(struct tour *tour, struct random *random)
{
    return make_trips(tour, random, go_round);
}

fifteen_status tour_direct(struct tour *tour, struct random *random)
{
    return make_trips(tour, random, go_direct);
}

fifteen_status tour_mixed(struct tour *tour, struct random *random)
{
    return make_trips(tour, random, go_either_way);
}
