/* The board's layout during a search, and what each tile costs wherever it lies.
 *
 * Cells are called spots here, and are numbered with so long a stride that one subtraction,
 * home - spot, names the way from a tile to its home. Walls surround the board. */
#ifndef FIFTEEN_BEAM_GRID_TERRAIN_H
#define FIFTEEN_BEAM_GRID_TERRAIN_H

#include "beam/grid/weights.h"
#include "model/grid_problem.h"

/* As thick as the network can see. */
enum { WALL = PATCH_SIDE };
enum { REMOTENESS_UNIT = 256 };

/* What follows from the way between a tile and its home. */
struct way {
    int32_t cost;
    int32_t remote_cost; /* More, for each unit of remoteness. */
    uint16_t distance;
    uint8_t kind;
};

/* What follows from a tile's home. */
struct destination {
    int32_t remoteness;
    int32_t reward; /* For being there. */
};

struct terrain {
    fifteen_context *context;
    const struct weights *weights;
    struct grid grid;
    int32_t stride;
    size_t spots; /* Walls included. */
    int32_t steps[DIRECTIONS];
    uint32_t blank_home; /* As a cell of the grid. */
    float scale;         /* Costs are convex in distance over this, which is at least 1. */
    struct way *way_table;
    struct way *ways;                 /* By home - spot. */
    struct destination *destinations; /* By home. */
    uint8_t *zones;                   /* By spot. */
};

size_t terrain_spots(struct grid grid);

/* False if memory ran out; free it either way. */
bool terrain_create(struct terrain *terrain, const struct grid_problem *problem,
                    const struct weights *weights);
void terrain_free(struct terrain *terrain);

/* Changes the cost of each tile a little, at random. */
void terrain_vary(struct terrain *terrain, uint64_t seed);

/* Lets the scale fall with the Manhattan distance, so that tiles' costs stay in proportion to the
 * network's. It goes in small steps, since nodes keep the costs that they have gathered. */
void terrain_rescale(struct terrain *terrain, uint32_t distance);

static inline int32_t terrain_spot(const struct terrain *terrain, uint32_t x, uint32_t y)
{
    return (int32_t)(y + WALL) * terrain->stride + (int32_t)(x + WALL);
}

static inline int32_t terrain_spot_of(const struct terrain *terrain, uint32_t cell)
{
    return terrain_spot(terrain, cell % terrain->grid.width, cell / terrain->grid.width);
}

static inline uint32_t terrain_cell_of(const struct terrain *terrain, int32_t spot)
{
    return (uint32_t)(spot / terrain->stride - WALL) * terrain->grid.width +
           (uint32_t)(spot % terrain->stride - WALL);
}

/* The change in a tile's cost when it slides from one spot to the next. */
static inline int32_t terrain_slide(const struct terrain *terrain, int32_t home, int32_t from,
                                    int32_t to)
{
    const struct way *before = &terrain->ways[home - from];
    const struct way *after = &terrain->ways[home - to];
    struct destination destination = terrain->destinations[home];
    return after->cost - before->cost +
           (after->remote_cost - before->remote_cost) * destination.remoteness / REMOTENESS_UNIT +
           ((from == home) - (to == home)) * destination.reward;
}

/* A tile's cost is these terms, weighted. It lies `across` and `down` from its home, which is
 * `radius` from the blank's. */
void tile_terms(float scale, uint32_t across, uint32_t down, uint32_t radius,
                float terms[TILE_TERMS]);

#endif
