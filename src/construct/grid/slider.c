#include "construct/grid/slider.h"

#include "base/memory.h"

/* The cells around a tile, clockwise from the top left, and the way from each to the next. */
enum { RING = 8 };
static const enum direction clockwise[RING] = {RIGHT, RIGHT, DOWN, DOWN, LEFT, LEFT, UP, UP};
static const unsigned ring_place[3][3] = {{0, 1, 2}, {7, RING, 3}, {6, 5, 4}};

bool slider_start(struct slider *slider, const struct grid_problem *problem, fifteen_moves *moves,
                  struct stages *stages)
{
    struct grid grid = problem->grid;
    size_t padded = (size_t)(grid.width + 2) * (grid.height + 2);
    *slider = (struct slider){
        .context = problem->context,
        .grid = grid,
        .cells = memory_allocate(problem->context, padded, sizeof *slider->cells),
        .stride = (ptrdiff_t)grid.width + 2,
        .blank = point_of(grid, problem->blank),
        .blank_home = point_of(grid, problem->blank_home),
        .moves = moves,
        .stages = stages,
        .stage_start = moves->length,
    };
    if (!slider->cells)
        return false;
    for (size_t i = 0; i < padded; i++)
        slider->cells[i].locked = true;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        struct point here = point_of(grid, cell);
        struct point tile = point_of(grid, problem->home[cell]);
        slider_at(slider, here)->tile = tile;
        slider_at(slider, here)->locked = false;
        slider_at(slider, tile)->owner = here;
    }
    return true;
}

fifteen_status slider_finish(struct slider *slider)
{
    memory_free(slider->context, slider->cells);
    slider->cells = NULL;
    bool failed = slider->moves->failed || (slider->stages && slider->stages->failed);
    return failed ? FIFTEEN_NO_MEMORY : FIFTEEN_OK;
}

void slider_end_stage(struct slider *slider, struct stage stage)
{
    stage.end = slider->moves->length;
    if (stage.end > slider->stage_start)
        stages_add(slider->context, slider->stages, stage);
    slider->stage_start = stage.end;
}

void slider_step(struct slider *slider, enum direction direction)
{
    struct point from = slider->blank;
    struct point to = point_moved(from, direction, 1);
    struct point tile = slider_at(slider, to)->tile;
    slider_at(slider, from)->tile = tile;
    slider_at(slider, to)->tile = slider->blank_home;
    slider_at(slider, tile)->owner = from;
    slider->blank = to;

    fifteen_moves *moves = slider->moves;
    if (moves->length > slider->stage_start &&
        moves->steps[moves->length - 1] == direction_reversed(direction))
        moves->length--;
    else
        moves_push(moves, direction);
}

void slider_play(struct slider *slider, struct frame frame, const char *letters)
{
    static const uint8_t meaning['z'] = {['u'] = UP, ['l'] = LEFT, ['r'] = RIGHT, ['d'] = DOWN};
    for (; *letters; letters++)
        slider_step(slider, frame_direction(frame, meaning[(unsigned char)*letters]));
}

/* How far the tile on `cell` wants to go the way that a blank arriving by `direction` pushes it.
 * Choosing by this among equally short paths sorts the rest of the board for nothing. */
static int32_t benefit(const struct slider *slider, struct point cell, enum direction direction)
{
    struct point home = slider_at(slider, cell)->tile;
    int32_t beyond = direction_is_vertical(direction) ? cell.y - home.y : cell.x - home.x;
    return direction >= RIGHT ? beyond : -beyond;
}

/* Stores the directions that lead nearer to `target` over unlocked cells; true if they differ. */
static bool find_ways(const struct slider *slider, struct point from, struct point target,
                      enum direction ways[2])
{
    enum direction across = target.x < from.x ? LEFT : RIGHT;
    enum direction upright = target.y < from.y ? UP : DOWN;
    bool can_cross = from.x != target.x && !slider_at(slider, point_moved(from, across, 1))->locked;
    bool can_climb =
        from.y != target.y && !slider_at(slider, point_moved(from, upright, 1))->locked;
    ways[0] = can_cross ? across : upright;
    ways[1] = can_climb ? upright : across;
    return can_cross && can_climb;
}

static void step_towards(struct slider *slider, struct point target)
{
    struct point blank = slider->blank;
    enum direction ways[2];
    bool second = find_ways(slider, blank, target, ways) &&
                  benefit(slider, point_moved(blank, ways[1], 1), ways[1]) >
                      benefit(slider, point_moved(blank, ways[0], 1), ways[0]);
    slider_step(slider, ways[second]);
}

void slider_walk(struct slider *slider, struct point target)
{
    while (!point_equal(slider->blank, target))
        step_towards(slider, target);
}

static unsigned place_in_ring(struct point centre, struct point cell)
{
    return ring_place[cell.y - centre.y + 1][cell.x - centre.x + 1];
}

/* Part of a ring: `length` steps from the place `first`, clockwise or not. */
struct arc {
    unsigned first;
    unsigned length;
    bool clockwise;
};

static enum direction arc_direction(struct arc arc, unsigned step)
{
    return arc.clockwise ? clockwise[(arc.first + step) % RING]
                         : direction_reversed(clockwise[(arc.first - step - 1) % RING]);
}

/* The benefit of sending the blank along an arc, or INT32_MIN if it is blocked. */
static int32_t arc_benefit(const struct slider *slider, struct arc arc)
{
    struct point cell = slider->blank;
    int32_t sum = 0;
    for (unsigned step = 0; step < arc.length; step++) {
        enum direction direction = arc_direction(arc, step);
        cell = point_moved(cell, direction, 1);
        if (slider_at(slider, cell)->locked)
            return INT32_MIN;
        sum += benefit(slider, cell, direction);
    }
    return sum;
}

void slider_walk_around(struct slider *slider, struct point centre, struct point target)
{
    while (abs(slider->blank.x - centre.x) > 1 || abs(slider->blank.y - centre.y) > 1)
        step_towards(slider, target);

    unsigned first = place_in_ring(centre, slider->blank);
    unsigned ahead = (place_in_ring(centre, target) - first) % RING;
    bool turn = ahead <= RING / 2;
    struct arc arc = {first, turn ? ahead : RING - ahead, turn};
    struct arc other = {first, RING - arc.length, !turn};
    int32_t gain = arc_benefit(slider, arc);
    if (gain == INT32_MIN || (other.length == arc.length && arc_benefit(slider, other) > gain))
        arc = other;
    for (unsigned step = 0; step < arc.length; step++)
        slider_step(slider, arc_direction(arc, step));
}

/* The blank's moves to get in front of the tile on `cell`, if nothing is locked. */
static int32_t approach_cost(const struct slider *slider, struct point cell, enum direction way)
{
    int32_t distance = point_distance(slider->blank, point_moved(cell, way, 1));
    bool behind = point_equal(slider->blank, point_moved(cell, way, -distance + 1));
    return behind ? distance + 2 : distance;
}

void slider_carry(struct slider *slider, struct point tile, struct point target)
{
    for (struct point cell = slider_find(slider, tile); !point_equal(cell, target);) {
        enum direction ways[2];
        bool second = false;
        if (find_ways(slider, cell, target, ways)) {
            int32_t saving =
                approach_cost(slider, cell, ways[0]) - approach_cost(slider, cell, ways[1]);
            /* Starting along the longer side leaves more turns, which are cheaper. */
            second = saving != 0 ? saving > 0 : abs(target.y - cell.y) > abs(target.x - cell.x);
        }
        struct point next = point_moved(cell, ways[second], 1);
        slider_walk_around(slider, cell, next);
        slider_step(slider, direction_reversed(ways[second]));
        cell = next;
    }
}
