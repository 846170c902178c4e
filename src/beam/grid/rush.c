#include "beam/grid/rush.h"

#include "base/memory.h"

#include <stdlib.h>

/* Each visit raises a spot's potential, until the drift's relaxation spreads it away. Otherwise the
 * blank would sort the tiles round it into a well, and circle there. */
static const float heat = 3000;
/* A line's score is that at its end, and these shares of the scores on the way. Otherwise the blank
 * would put off for ever a gain that is three moves away. */
static const float first_share = 0.25F;
static const float second_share = 0.5F;
static const float into_wall = 1e9F;

static const struct offset steps[DIRECTIONS] = {
    [UP] = {0, -1}, [LEFT] = {-1, 0}, [RIGHT] = {1, 0}, [DOWN] = {0, 1}};

static uint32_t longer_side(struct grid grid)
{
    return grid.width > grid.height ? grid.width : grid.height;
}

/* A tile slides against the blank's move, so its offset grows with it. */
static inline void price_spot(struct rush *rush, int32_t spot, struct offset offset)
{
    float *slides = rush->slides[spot];
    slides[UP] = -rush->slopes[offset.down - 1];
    slides[LEFT] = -rush->slopes[offset.across - 1];
    slides[RIGHT] = rush->slopes[offset.across];
    slides[DOWN] = rush->slopes[offset.down];
}

/* Takes the costs of tiles that are off along one axis only, and uses them for each axis. */
static void price_board(struct rush *rush)
{
    const struct terrain *terrain = &rush->terrain;
    struct grid grid = terrain->grid;
    int32_t along = grid.width > grid.height ? 1 : terrain->stride;
    for (int32_t offset = 0; offset + 1 < (int32_t)longer_side(grid); offset++) {
        const struct way *way = &terrain->ways[offset * along];
        rush->slopes[offset] = (float)(way[along].cost - way->cost);
        rush->slopes[-offset - 1] = -rush->slopes[offset];
    }
    for (uint32_t y = 0; y < grid.height; y++) {
        int32_t spot = terrain_spot(terrain, 0, y);
        for (uint32_t x = 0; x < grid.width; x++, spot++)
            price_spot(rush, spot, rush->offsets[spot]);
    }
}

/* The drift's sources, as drift_find_sources() would find them. The blank's spot counts as the tile
 * that was last there, which is near enough. */
static void find_sources(struct rush *rush)
{
    const struct terrain *terrain = &rush->terrain;
    for (uint32_t y = 0; y < terrain->grid.height; y++) {
        int32_t spot = terrain_spot(terrain, 0, y);
        for (uint32_t x = 0; x < terrain->grid.width; x++, spot++) {
            float sum = 0;
#pragma GCC unroll 4
            for (enum direction move = 0; move < DIRECTIONS; move++) {
                float out = rush->slides[spot + terrain->steps[move]][move];
                if (out < into_wall)
                    sum += out - rush->slides[spot][direction_reversed(move)];
            }
            rush->drift.sources[spot] = sum / 2;
        }
    }
}

static void load_board(struct rush *rush, const struct grid_problem *problem)
{
    for (size_t spot = 0; spot < rush->terrain.spots; spot++)
        for (enum direction move = 0; move < DIRECTIONS; move++)
            rush->slides[spot][move] = into_wall;
    int32_t width = (int32_t)problem->grid.width;
    for (int32_t cell = 0; cell < (int32_t)grid_cells(problem->grid); cell++) {
        int32_t home = (int32_t)problem->home[cell];
        rush->offsets[terrain_spot_of(&rush->terrain, (uint32_t)cell)] = (struct offset){
            (int16_t)(home % width - cell % width), (int16_t)(home / width - cell / width)};
    }
    rush->blank = terrain_spot_of(&rush->terrain, problem->blank);
}

bool rush_create(struct rush *rush, const struct grid_problem *problem)
{
    fifteen_context *context = problem->context;
    size_t spots = terrain_spots(problem->grid);
    size_t side = longer_side(problem->grid);
    *rush = (struct rush){
        .offsets = memory_allocate(context, spots, sizeof *rush->offsets),
        .slides = memory_allocate(context, spots, sizeof *rush->slides),
        .slope_table = memory_allocate(context, 2 * side, sizeof *rush->slope_table),
        .distance = (uint32_t)grid_problem_manhattan(problem),
    };
    if (!terrain_create(&rush->terrain, problem, &fitted_weights) || !rush->offsets ||
        !rush->slides || !rush->slope_table || !drift_create(&rush->drift, &rush->terrain))
        return false;
    rush->slopes = rush->slope_table + side;
    load_board(rush, problem);
    price_board(rush);
    find_sources(rush);
    drift_settle(&rush->drift);
    return true;
}

void rush_free(struct rush *rush)
{
    memory_free(rush->terrain.context, rush->offsets);
    memory_free(rush->terrain.context, rush->slides);
    memory_free(rush->terrain.context, rush->slope_table);
    drift_free(&rush->drift);
    terrain_free(&rush->terrain);
}

/* The board round the blank. Within three moves the blank cannot come back to a spot, so it can
 * look ahead without playing. With the loops unrolled, lines share their loads and do not branch.
 */
struct view {
    float (*slides)[DIRECTIONS];
    const float *potential;
    ptrdiff_t stride;
};

static inline struct view moved(struct view view, enum direction move)
{
    ptrdiff_t step = steps[move].down * view.stride + steps[move].across;
    return (struct view){view.slides + step, view.potential + step, view.stride};
}

static inline float least(float a, float b)
{
    return a < b ? a : b;
}

static inline float score_third(struct view before, enum direction move)
{
    struct view view = moved(before, move);
    return (*view.slides)[move] + *view.potential;
}

static inline float score_second(struct view before, enum direction move)
{
    struct view view = moved(before, move);
    enum direction turn = direction_transposed(move);
    float turned = least(score_third(view, turn), score_third(view, direction_reversed(turn)));
    return (*view.slides)[move] * (1 + second_share) + *view.potential * second_share +
           least(score_third(view, move), turned);
}

static inline __attribute__((always_inline)) float score_first(struct view before,
                                                               enum direction move)
{
    struct view view = moved(before, move);
    enum direction turn = direction_transposed(move);
    float turned = least(score_second(view, turn), score_second(view, direction_reversed(turn)));
    return (*view.slides)[move] * (1 + second_share + first_share) + *view.potential * first_share +
           least(score_second(view, move), turned);
}

static enum direction choose_move(const struct rush *rush)
{
    struct view view = {rush->slides + rush->blank, rush->drift.potential + rush->blank,
                        rush->terrain.stride};
    /* Going back is better only than going into a wall. */
    float penalties[DIRECTIONS] = {0};
    penalties[rush->heading] = -rush->turn_cost;
    penalties[direction_reversed(rush->heading)] = into_wall / 2;
    float scores[DIRECTIONS];
#pragma GCC unroll 4
    for (enum direction move = 0; move < DIRECTIONS; move++)
        scores[move] = score_first(view, move) + penalties[move];
    unsigned first_pair = scores[1] < scores[0];
    unsigned second_pair = 2 + (scores[3] < scores[2]);
    unsigned is_second = least(scores[2], scores[3]) < least(scores[0], scores[1]);
    return first_pair + is_second * (second_pair - first_pair);
}

static void play(struct rush *rush, enum direction move)
{
    int32_t from = rush->blank + rush->terrain.steps[move];
    struct offset before = rush->offsets[from];
    struct offset after = {(int16_t)(before.across + steps[move].across),
                           (int16_t)(before.down + steps[move].down)};
    rush->offsets[rush->blank] = after;
    price_spot(rush, rush->blank, after);
    rush->drift.potential[rush->blank] += heat;
    rush->distance +=
        (uint32_t)(abs(after.across) + abs(after.down) - abs(before.across) - abs(before.down));
    rush->blank = from;
    rush->heading = move;
}

void rush_advance(struct rush *rush, fifteen_moves *moves)
{
    uint32_t count = grid_cells(rush->terrain.grid);
    if (!moves_reserve(moves, count))
        return;
    for (uint32_t made = 0; made < count; made++) {
        play(rush, choose_move(rush));
        moves_push(moves, rush->heading);
    }
    float scale = rush->terrain.scale;
    terrain_rescale(&rush->terrain, rush->distance);
    if (rush->terrain.scale != scale)
        price_board(rush);
    find_sources(rush);
    drift_relax(&rush->drift);
}

void rush_store(const struct rush *rush, struct grid_problem *problem)
{
    int32_t width = (int32_t)problem->grid.width;
    for (uint32_t cell = 0; cell < grid_cells(problem->grid); cell++) {
        struct offset offset = rush->offsets[terrain_spot_of(&rush->terrain, cell)];
        problem->home[cell] = cell + (uint32_t)(offset.down * width + offset.across);
    }
    problem->blank = terrain_cell_of(&rush->terrain, rush->blank);
    problem->home[problem->blank] = problem->blank_home;
}
