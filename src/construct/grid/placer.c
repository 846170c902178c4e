/* Placing tiles on a grid: first the blank's walks, then moving one tile, then filling a row. */
#include "construct/grid/placer.h"

#include "base/memory.h"

/* The cells around a tile, clockwise from the top left, and the way from each to the next. */
enum { RING = 8 };
static const enum direction clockwise[RING] = {RIGHT, RIGHT, DOWN, DOWN, LEFT, LEFT, UP, UP};
static const unsigned ring_place[3][3] = {{0, 1, 2}, {7, RING, 3}, {6, 5, 4}};

bool placer_start(struct placer *placer, const struct grid_problem *problem, fifteen_moves *moves,
                  struct stages *stages)
{
    struct grid grid = problem->grid;
    size_t padded = (size_t)(grid.width + 2) * (grid.height + 2);
    *placer = (struct placer){
        .context = problem->context,
        .grid = grid,
        .cells = memory_allocate(problem->context, padded, sizeof *placer->cells),
        .stride = (ptrdiff_t)grid.width + 2,
        .blank = point_of(grid, problem->blank),
        .blank_home = point_of(grid, problem->blank_home),
        .moves = moves,
        .stages = stages,
        .stage_start = moves->length,
    };
    if (!placer->cells)
        return false;
    for (size_t i = 0; i < padded; i++)
        placer->cells[i].locked = true;
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        struct point here = point_of(grid, cell);
        struct point tile = point_of(grid, problem->home[cell]);
        placer_at(placer, here)->tile = tile;
        placer_at(placer, here)->locked = false;
        placer_at(placer, tile)->owner = here;
    }
    return true;
}

fifteen_status placer_finish(struct placer *placer)
{
    memory_free(placer->context, placer->cells);
    placer->cells = NULL;
    bool failed = placer->moves->failed || (placer->stages && placer->stages->failed);
    return failed ? FIFTEEN_NO_MEMORY : FIFTEEN_OK;
}

void placer_end_stage(struct placer *placer, struct stage stage)
{
    stage.end = placer->moves->length;
    if (stage.end > placer->stage_start)
        stages_add(placer->context, placer->stages, stage);
    placer->stage_start = stage.end;
}

void placer_step(struct placer *placer, enum direction direction)
{
    struct point from = placer->blank;
    struct point to = point_moved(from, direction, 1);
    struct point tile = placer_at(placer, to)->tile;
    placer_at(placer, from)->tile = tile;
    placer_at(placer, to)->tile = placer->blank_home;
    placer_at(placer, tile)->owner = from;
    placer->blank = to;

    fifteen_moves *moves = placer->moves;
    if (moves->length > placer->stage_start &&
        moves->steps[moves->length - 1] == direction_reversed(direction))
        moves->length--;
    else
        moves_push(moves, direction);
}

void placer_play(struct placer *placer, struct grid_frame frame, const char *letters)
{
    static const uint8_t meaning['z'] = {['u'] = UP, ['l'] = LEFT, ['r'] = RIGHT, ['d'] = DOWN};
    for (; *letters; letters++)
        placer_step(placer, frame_direction(frame, meaning[(unsigned char)*letters]));
}

/* How far the tile on `cell` is from home in the direction that it slides when the blank arrives by
 * `direction`; negative if it slides away from home. Preferring high gains among equally short
 * paths of the blank helps to sort the rest of the board at no cost. */
static int32_t gain_of(const struct placer *placer, struct point cell, enum direction direction)
{
    struct point home = placer_at(placer, cell)->tile;
    int32_t beyond = direction_is_vertical(direction) ? cell.y - home.y : cell.x - home.x;
    return direction >= RIGHT ? beyond : -beyond;
}

/* Stores the directions that lead nearer to `target` over unlocked cells. Returns true if there are
 * two; otherwise both entries hold the same one. */
static bool find_ways(const struct placer *placer, struct point from, struct point target,
                      enum direction ways[2])
{
    enum direction across = target.x < from.x ? LEFT : RIGHT;
    enum direction upright = target.y < from.y ? UP : DOWN;
    bool can_cross = from.x != target.x && !placer_at(placer, point_moved(from, across, 1))->locked;
    bool can_climb =
        from.y != target.y && !placer_at(placer, point_moved(from, upright, 1))->locked;
    ways[0] = can_cross ? across : upright;
    ways[1] = can_climb ? upright : across;
    return can_cross && can_climb;
}

static void step_towards(struct placer *placer, struct point target)
{
    struct point blank = placer->blank;
    enum direction ways[2];
    bool second = find_ways(placer, blank, target, ways) &&
                  gain_of(placer, point_moved(blank, ways[1], 1), ways[1]) >
                      gain_of(placer, point_moved(blank, ways[0], 1), ways[0]);
    placer_step(placer, ways[second]);
}

void placer_walk(struct placer *placer, struct point target)
{
    while (!point_equal(placer->blank, target))
        step_towards(placer, target);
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

/* The total gain of sending the blank along an arc, or INT32_MIN if a locked cell blocks it. */
static int32_t arc_gain(const struct placer *placer, struct arc arc)
{
    struct point cell = placer->blank;
    int32_t sum = 0;
    for (unsigned step = 0; step < arc.length; step++) {
        enum direction direction = arc_direction(arc, step);
        cell = point_moved(cell, direction, 1);
        if (placer_at(placer, cell)->locked)
            return INT32_MIN;
        sum += gain_of(placer, cell, direction);
    }
    return sum;
}

void placer_walk_around(struct placer *placer, struct point centre, struct point target)
{
    while (abs(placer->blank.x - centre.x) > 1 || abs(placer->blank.y - centre.y) > 1)
        step_towards(placer, target);

    unsigned first = place_in_ring(centre, placer->blank);
    unsigned ahead = (place_in_ring(centre, target) - first) % RING;
    bool turn = ahead <= RING / 2;
    struct arc arc = {first, turn ? ahead : RING - ahead, turn};
    struct arc other = {first, RING - arc.length, !turn};
    int32_t gain = arc_gain(placer, arc);
    if (gain == INT32_MIN || (other.length == arc.length && arc_gain(placer, other) > gain))
        arc = other;
    for (unsigned step = 0; step < arc.length; step++)
        placer_step(placer, arc_direction(arc, step));
}

/* The blank's moves to get in front of the tile on `cell`, if nothing is locked. */
static int32_t approach_cost(const struct placer *placer, struct point cell, enum direction way)
{
    int32_t distance = point_distance(placer->blank, point_moved(cell, way, 1));
    bool behind = point_equal(placer->blank, point_moved(cell, way, -distance + 1));
    return behind ? distance + 2 : distance;
}

void placer_move_tile(struct placer *placer, struct point tile, struct point target)
{
    for (struct point cell = placer_find(placer, tile); !point_equal(cell, target);) {
        enum direction ways[2];
        bool second = false;
        if (find_ways(placer, cell, target, ways)) {
            int32_t saving =
                approach_cost(placer, cell, ways[0]) - approach_cost(placer, cell, ways[1]);
            /* Starting along the longer side leaves more turns, which are cheaper. */
            second = saving != 0 ? saving > 0 : abs(target.y - cell.y) > abs(target.x - cell.x);
        }
        struct point next = point_moved(cell, ways[second], 1);
        placer_walk_around(placer, cell, next);
        placer_step(placer, direction_reversed(ways[second]));
        cell = next;
    }
}

/* The shortest way to exchange the top two tiles of a frame 2 wide and 3 high, whatever becomes of
 * the others. The blank starts under the left one. */
static const char exchange[] = "urdldruuldrdluurd";

void placer_place_tile(struct placer *placer, struct point tile, struct point cell)
{
    placer_move_tile(placer, tile, cell);
    placer_at(placer, cell)->locked = true;
}

void placer_place_row_start(struct placer *placer, struct grid_frame frame)
{
    for (int32_t x = 0; x < frame.width - 2; x++)
        placer_place_tile(placer, frame_at(frame, x, 0), frame_at(frame, x, 0));
}

/* Estimates the moves that turn_in() would make. */
static int32_t pair_cost(const struct placer *placer, struct grid_frame end, struct point left,
                         struct point right)
{
    struct point leader = placer_find(placer, left);
    struct point follower = placer_find(placer, right);
    int32_t carried =
        point_distance(leader, frame_at(end, 1, 0)) + point_distance(follower, frame_at(end, 1, 1));
    return 4 * carried + point_distance(placer->blank, leader);
}

/* The last tile of a row cannot enter alone. So the left tile waits on the right one's cell, the
 * right one comes under it, and two moves turn both in. `end` is a frame 2 wide. Returns true if
 * the right tile was trapped on the left one's cell, so that the two had to be exchanged. */
static bool turn_in(struct placer *placer, struct grid_frame end, struct point left,
                    struct point right)
{
    struct point pocket = frame_at(end, 0, 0);
    struct point corner = frame_at(end, 1, 0);
    struct point below_pocket = frame_at(end, 0, 1);
    placer_move_tile(placer, left, corner);
    placer_at(placer, corner)->locked = true;

    if (point_equal(placer->blank, pocket) && point_equal(placer_find(placer, right), below_pocket))
        placer_step(placer, end.down);
    if (point_equal(placer_find(placer, right), pocket)) {
        placer_walk(placer, below_pocket);
        placer_play(placer, end, exchange);
        return true;
    }
    placer_move_tile(placer, right, frame_at(end, 1, 1));
    placer_walk_around(placer, frame_at(end, 1, 1), pocket);
    placer_play(placer, end, "rd");
    return false;
}

bool placer_place_pair(struct placer *placer, struct grid_frame frame, struct point first,
                       struct point second)
{
    struct grid_frame end = {frame_at(frame, frame.width - 2, 0), frame.right, frame.down, 2, 3};
    struct grid_frame mirror = frame_mirrored(end);
    bool exchanged = false;
    if (!point_equal(placer_find(placer, first), end.origin) ||
        !point_equal(placer_find(placer, second), mirror.origin))
        exchanged =
            pair_cost(placer, end, first, second) <= pair_cost(placer, mirror, second, first)
                ? turn_in(placer, end, first, second)
                : turn_in(placer, mirror, second, first);
    placer_at(placer, end.origin)->locked = true;
    placer_at(placer, mirror.origin)->locked = true;
    return exchanged;
}

bool placer_place_row_end(struct placer *placer, struct grid_frame frame)
{
    return placer_place_pair(placer, frame, frame_at(frame, frame.width - 2, 0),
                             frame_at(frame, frame.width - 1, 0));
}
