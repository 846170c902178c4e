/* Sets of cells on a grid small enough for tables, one bit to a cell. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_CELLS_H
#define FIFTEEN_HEURISTICS_ZPDB_CELLS_H

#include "model/grid.h"

/* On a narrow grid a cell fits in a nibble. The others that have tables are called wide. */
enum { MAX_NARROW_CELLS = 16, MAX_TABLE_CELLS = 25 };

static inline bool is_wide(struct grid grid)
{
    return grid_cells(grid) > MAX_NARROW_CELLS;
}

static inline unsigned cells_count(uint32_t cells)
{
    return (unsigned)__builtin_popcount(cells);
}

/* The set must not be empty. */
static inline unsigned cells_first(uint32_t cells)
{
    return (unsigned)__builtin_ctz(cells);
}

static inline unsigned cells_before(uint32_t cells, unsigned cell)
{
    return cells_count(cells & ((1U << cell) - 1));
}

/* A grid, as the masks that let a whole set take a step at once. */
struct cell_masks {
    uint32_t width;
    uint32_t all;
    uint32_t left_column;
    uint32_t dark; /* The dark squares, were it a chessboard. */
};

static inline struct cell_masks cell_masks_of(struct grid grid)
{
    struct cell_masks masks = {.width = grid.width, .all = (1U << grid_cells(grid)) - 1};
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
        masks.left_column |= (uint32_t)(cell % grid.width == 0) << cell;
        masks.dark |= grid_distance(grid, 0, cell) % 2 << cell;
    }
    return masks;
}

static inline uint32_t cells_beside(const struct cell_masks *masks, uint32_t cells)
{
    uint32_t sideways = (cells & ~masks->left_column) >> 1 | (cells << 1 & ~masks->left_column);
    return (sideways | cells << masks->width | cells >> masks->width) & masks->all;
}

/* Every move of a tile flips this. */
static inline unsigned cells_parity(const struct cell_masks *masks, uint32_t cells)
{
    return cells_count(cells & masks->dark) % 2;
}

/* The blank's zone: where it can go without moving a tile on an occupied cell. */
static inline uint32_t cells_zone(const struct cell_masks *masks, uint32_t occupied, unsigned blank)
{
    uint32_t zone = 0;
    for (uint32_t wider = 1U << blank; wider != zone;
         wider |= cells_beside(masks, zone) & ~occupied)
        zone = wider;
    return zone;
}

#endif
