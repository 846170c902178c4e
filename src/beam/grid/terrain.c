#include "beam/grid/terrain.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>

/* Only the four operations and sqrtf() are used, as IEEE 754 defines their results exactly. */

/* Past this distance costs grow no steeper, which keeps them in range. */
static const float steepest = 32;
/* While tiles lie farther than this from home on average, costs are scaled. */
static const float unscaled_distance = 7;
static const float scale_step = 0.9F;
/* Homes past this distance from the blank's are all equally remote. */
enum { FARTHEST_RADIUS = 22 };
/* Enough to send a search another way, and too little to make it worse. */
enum { VARIATION = REMOTENESS_UNIT / 4 };

struct shape {
    float linear, power, square, diagonal;
};

static struct shape shape_of_axis(float scale, uint32_t cells)
{
    float distance = (float)cells;
    float scaled = distance / scale < steepest ? distance / scale : steepest;
    return (struct shape){
        .linear = distance,
        .power = distance * sqrtf(scaled) / 2,
        .square = (2 * distance - scaled * scale) * scaled / 8,
    };
}

/* Convex costs make the farthest tiles the most urgent, so that all arrive together. */
static struct shape shape_of(float scale, uint32_t across, uint32_t down)
{
    struct shape x = shape_of_axis(scale, across);
    struct shape y = shape_of_axis(scale, down);
    return (struct shape){x.linear + y.linear, x.power + y.power, x.square + y.square,
                          sqrtf(x.linear * y.linear) / 2};
}

/* From -1 at the blank's home up to 1. Remote tiles must be placed sooner. */
static float remoteness_of(uint32_t radius)
{
    return radius < FARTHEST_RADIUS ? 2 * (float)radius / FARTHEST_RADIUS - 1 : 1;
}

void tile_terms(float scale, uint32_t across, uint32_t down, uint32_t radius,
                float terms[TILE_TERMS])
{
    struct shape shape = shape_of(scale, across, down);
    float remoteness = remoteness_of(radius);
    terms[TERM_LINEAR] = shape.linear;
    terms[TERM_POWER] = shape.power;
    terms[TERM_SQUARE] = shape.square;
    terms[TERM_DIAGONAL] = shape.diagonal;
    terms[TERM_REMOTE_LINEAR] = remoteness * shape.linear;
    terms[TERM_REMOTE_POWER] = remoteness * shape.power;
    terms[TERM_REMOTE_MISPLACED] = across + down > 0 ? remoteness : 0;
}

static float weighted(const struct terrain *terrain, enum term term, float amount)
{
    return (float)terrain->weights->terms[term] * amount;
}

/* The index of an offset on a square that reaches so far each way from its middle. */
static uint8_t square_index(int32_t x, int32_t y, int32_t reach)
{
    x = x < -reach ? -reach : x;
    y = y < -reach ? -reach : y;
    x = x > reach ? reach : x;
    y = y > reach ? reach : y;
    return (uint8_t)((y + reach) * (2 * reach + 1) + x + reach);
}

static void set_ways(struct terrain *terrain, uint32_t across, uint32_t down)
{
    struct shape shape = shape_of(terrain->scale, across, down);
    struct way way = {
        .cost = (int32_t)(weighted(terrain, TERM_LINEAR, shape.linear) +
                          weighted(terrain, TERM_POWER, shape.power) +
                          weighted(terrain, TERM_SQUARE, shape.square) +
                          weighted(terrain, TERM_DIAGONAL, shape.diagonal)),
        .remote_cost = (int32_t)(weighted(terrain, TERM_REMOTE_LINEAR, shape.linear) +
                                 weighted(terrain, TERM_REMOTE_POWER, shape.power)),
        .distance = (uint16_t)(across + down),
    };
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        int32_t x = quadrant & 1U ? -(int32_t)across : (int32_t)across;
        int32_t y = quadrant & 2U ? -(int32_t)down : (int32_t)down;
        way.kind = square_index(x, y, KIND_REACH);
        terrain->ways[y * terrain->stride + x] = way;
    }
}

static float scale_for(const struct terrain *terrain, uint64_t distance)
{
    float scale = (float)distance / (float)grid_cells(terrain->grid) / unscaled_distance;
    return scale > 1 ? scale : 1;
}

static void set_scale(struct terrain *terrain, float scale)
{
    terrain->scale = scale;
    for (uint32_t down = 0; down < terrain->grid.height; down++)
        for (uint32_t across = 0; across < terrain->grid.width; across++)
            set_ways(terrain, across, down);
}

void terrain_rescale(struct terrain *terrain, uint32_t distance)
{
    if (terrain->scale == 1)
        return;
    float scale = scale_for(terrain, distance);
    if (scale == 1 || scale < terrain->scale * scale_step)
        set_scale(terrain, scale);
}

static void set_destinations(struct terrain *terrain)
{
    for (uint32_t cell = 0; cell < grid_cells(terrain->grid); cell++) {
        float remoteness = remoteness_of(grid_distance(terrain->grid, cell, terrain->blank_home));
        terrain->destinations[terrain_spot_of(terrain, cell)] = (struct destination){
            .remoteness = (int32_t)(remoteness * REMOTENESS_UNIT),
            .reward = (int32_t)weighted(terrain, TERM_REMOTE_MISPLACED, remoteness),
        };
    }
}

void terrain_vary(struct terrain *terrain, uint64_t seed)
{
    struct random random = {seed};
    for (uint32_t cell = 0; cell < grid_cells(terrain->grid); cell++)
        terrain->destinations[terrain_spot_of(terrain, cell)].remoteness +=
            (int32_t)random_below(&random, 2 * VARIATION + 1) - VARIATION;
}

static void set_zones(struct terrain *terrain)
{
    int32_t home = terrain_spot_of(terrain, terrain->blank_home);
    int32_t stride = terrain->stride;
    for (int32_t spot = 0; spot < (int32_t)terrain->spots; spot++)
        terrain->zones[spot] =
            square_index(spot % stride - home % stride, spot / stride - home / stride, ZONE_REACH);
}

static int32_t stride_of(struct grid grid)
{
    return 2 * (int32_t)(grid.width > 2 * WALL ? grid.width : 2 * WALL);
}

size_t terrain_spots(struct grid grid)
{
    return (size_t)stride_of(grid) * (grid.height + 2 * WALL);
}

bool terrain_create(struct terrain *terrain, const struct grid_problem *problem,
                    const struct weights *weights)
{
    fifteen_context *context = problem->context;
    struct grid grid = problem->grid;
    int32_t stride = stride_of(grid);
    size_t spots = terrain_spots(grid);
    size_t half = (size_t)stride * grid.height;
    *terrain = (struct terrain){
        .context = context,
        .weights = weights,
        .grid = grid,
        .stride = stride,
        .spots = spots,
        .steps = {[UP] = -stride, [LEFT] = -1, [RIGHT] = 1, [DOWN] = stride},
        .blank_home = problem->blank_home,
        .way_table = memory_allocate(context, 2 * half, sizeof *terrain->way_table),
        .destinations = memory_allocate(context, spots, sizeof *terrain->destinations),
        .zones = memory_allocate(context, spots, sizeof *terrain->zones),
    };
    if (!terrain->way_table || !terrain->destinations || !terrain->zones)
        return false;
    terrain->ways = terrain->way_table + half;
    set_destinations(terrain);
    set_zones(terrain);
    set_scale(terrain, scale_for(terrain, grid_problem_manhattan(problem)));
    return true;
}

void terrain_free(struct terrain *terrain)
{
    memory_free(terrain->context, terrain->way_table);
    memory_free(terrain->context, terrain->destinations);
    memory_free(terrain->context, terrain->zones);
}
