/* The rows method, which a person can follow: place the rows one by one until two are left, narrow
 * those to a strip of four columns, place its upper row, and fix the last row in five steps. */
#include "construct/grid/construct.h"

#include "construct/grid/placer.h"

enum { STRIP_WIDTH = 4 };

/* The strip has no room for the blank to go round a tile, so its upper row is placed by a
 * breadth-first search over the cells of the blank and the wanted tiles: at most 6,720 states.
 *
 * A state has three bits for each of those cells, the blank's lowest. A cell is x + STRIP_WIDTH *
 * y. */
enum { CELL_BITS = 3, CELL_MASK = 7, STATES = 1 << (CELL_BITS * (STRIP_WIDTH + 1)) };
enum { REACHABLE = 8 * 7 * 6 * 5 * 4 };
/* Special entries of `next_move`, which otherwise holds a direction plus 1. */
enum { UNSEEN = 0, ARRIVED = DIRECTIONS + 1 };

static const struct grid strip = {STRIP_WIDTH, 2};

static uint32_t state_after(uint32_t state, int32_t count, enum direction direction)
{
    uint32_t blank = state & CELL_MASK;
    uint32_t next = grid_step(strip, blank, direction);
    for (int32_t i = 1; i <= count; i++)
        if ((state >> (CELL_BITS * i) & CELL_MASK) == next)
            state ^= (blank ^ next) << (CELL_BITS * i);
    return state ^ blank ^ next;
}

static uint32_t present_state(const struct placer *placer, struct grid_frame frame, int32_t count)
{
    uint32_t state = point_cell(strip, frame_locate(frame, placer->blank));
    for (int32_t x = 0; x < count; x++) {
        struct point cell = placer_find(placer, frame_at(frame, x, 0));
        state |= point_cell(strip, frame_locate(frame, cell)) << (CELL_BITS * (x + 1));
    }
    return state;
}

/* Searches outwards from every state that has the tiles home, until it meets `start`. */
static void find_way(uint8_t next_move[STATES], uint32_t start, int32_t width, int32_t count)
{
    uint16_t queue[REACHABLE];
    size_t length = 0;
    uint32_t placed = 0;
    for (int32_t x = 0; x < count; x++)
        placed |= (uint32_t)x << (CELL_BITS * (x + 1));
    for (int32_t cell = count; cell < 2 * STRIP_WIDTH; cell++) {
        if (cell % STRIP_WIDTH < width) {
            next_move[placed | (uint32_t)cell] = ARRIVED;
            queue[length++] = (uint16_t)(placed | (uint32_t)cell);
        }
    }

    for (size_t i = 0; i < length && next_move[start] == UNSEEN; i++) {
        uint32_t blank = queue[i] & CELL_MASK;
        for (enum direction way = UP; way < DIRECTIONS; way++) {
            if (!grid_can_step(strip, blank, way) ||
                point_of(strip, grid_step(strip, blank, way)).x == width)
                continue;
            uint32_t state = state_after(queue[i], count, way);
            if (next_move[state] == UNSEEN) {
                next_move[state] = (uint8_t)(direction_reversed(way) + 1);
                queue[length++] = (uint16_t)state;
            }
        }
    }
}

/* Brings the first `count` tiles of the top row home in the fewest moves. The frame is 2 high and
 * from 2 to STRIP_WIDTH wide, and holds its own tiles and the blank, in a solvable order. */
static void place_in_two_rows(struct placer *placer, struct grid_frame frame, int32_t count)
{
    uint8_t next_move[STATES] = {UNSEEN};
    uint32_t state = present_state(placer, frame, count);
    find_way(next_move, state, frame.width, count);
    while (next_move[state] != ARRIVED && next_move[state] != UNSEEN) {
        enum direction way = (enum direction)(next_move[state] - 1);
        placer_step(placer, frame_direction(frame, way));
        state = state_after(state, count, way);
    }
}

enum { STEPS = 5 };

/* The blank's moves in each of the five steps, from the bottom right of a frame 4 wide and 2 high:
 * for the last row 14 15 13, and the same backwards for 15 13 14. */
static const char *const five_steps[2][STEPS] = {
    {"ullldrr", "uld", "lur", "rd", "llurrrd"},
    {"ullldrr", "ul", "ldr", "urd", "llurrrd"},
};

static uint32_t tile_at_home(const struct placer *placer, struct grid_frame frame, int32_t x)
{
    return point_cell(placer->grid, frame_at(frame, x, 0));
}

/* Places the top row, or the bottom one if the blank belongs in the top; returns the rest. */
static struct grid_frame place_line(struct placer *placer, struct grid_frame frame,
                                    enum stage_kind ending)
{
    frame = frame_sparing(frame, placer->blank_home);
    if (frame.width > 2) {
        placer_place_row_start(placer, frame);
        placer_end_stage(placer,
                         (struct stage){.kind = STAGE_ROW_START,
                                        .tiles = {tile_at_home(placer, frame, 0),
                                                  tile_at_home(placer, frame, frame.width - 3)}});
    }
    struct stage pair = {.kind = ending,
                         .tiles = {tile_at_home(placer, frame, frame.width - 2),
                                   tile_at_home(placer, frame, frame.width - 1)}};
    pair.exchanged = placer_place_row_end(placer, frame);
    placer_end_stage(placer, pair);
    return frame_without_top_row(frame);
}

static void place_upper_row(struct placer *placer, struct grid_frame frame)
{
    for (int32_t x = 0; x < frame.width; x++) {
        place_in_two_rows(placer, frame, x + 1);
        placer_end_stage(placer, (struct stage){.kind = STAGE_TWO_ROWS,
                                                .tiles = {tile_at_home(placer, frame, x),
                                                          tile_at_home(placer, frame, 0)}});
    }
}

/* The last row's three tiles are an even permutation: either in order, or one of two 3-cycles. */
static void order_last_row(struct placer *placer, struct grid_frame frame)
{
    struct stage stage = {0};
    int32_t homes[STRIP_WIDTH];
    size_t count = 0;
    for (int32_t x = 0; x < STRIP_WIDTH; x++) {
        struct point tile = placer_at(placer, frame_at(frame, x, 1))->tile;
        if (!point_equal(tile, placer->blank_home)) {
            homes[count] = frame_locate(frame, tile).x;
            stage.tiles[count++] = point_cell(placer->grid, tile);
        }
    }
    if (homes[0] < homes[1] && homes[1] < homes[2])
        return;

    struct point corner = frame_at(frame, STRIP_WIDTH - 1, 1);
    placer_walk(placer, corner);
    bool home = point_equal(corner, placer->blank_home);
    placer_end_stage(placer, (struct stage){.kind = home ? STAGE_BLANK_HOME : STAGE_BLANK_ASIDE});
    for (unsigned step = 0; step < STEPS; step++) {
        placer_play(placer, frame, five_steps[homes[0] > homes[1]][step]);
        stage.kind = (enum stage_kind)(STAGE_ROTATE + step);
        placer_end_stage(placer, stage);
    }
}

static void place_tiles(struct placer *placer, struct grid_frame frame)
{
    while (frame.height > 2)
        frame = place_line(placer, frame, STAGE_ROW_END);
    while (frame.width > STRIP_WIDTH)
        frame = frame_transposed(place_line(placer, frame_transposed(frame), STAGE_COLUMN));

    frame = frame_sparing(frame, placer->blank_home);
    if (2 * frame_locate(frame, placer->blank_home).x + 1 < frame.width)
        frame = frame_mirrored(frame);
    place_upper_row(placer, frame);
    /* Fewer than three tiles have only one even order. */
    if (frame.width == STRIP_WIDTH)
        order_last_row(placer, frame);
}

fifteen_status rows_solve(const struct grid_problem *problem, fifteen_moves *moves,
                          struct stages *stages)
{
    struct placer placer;
    if (!placer_start(&placer, problem, moves, stages))
        return FIFTEEN_NO_MEMORY;
    if (problem->grid.width > 1 && problem->grid.height > 1)
        place_tiles(&placer, frame_of(problem->grid));
    placer_walk(&placer, placer.blank_home);
    placer_end_stage(&placer, (struct stage){.kind = STAGE_BLANK_HOME});
    return placer_finish(&placer);
}
