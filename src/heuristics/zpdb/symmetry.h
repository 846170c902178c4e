/* The symmetries of a grid. A database serves each image of its pattern too. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_SYMMETRY_H
#define FIFTEEN_HEURISTICS_ZPDB_SYMMETRY_H

#include "heuristics/zpdb/cells.h"

/* A symmetry is a set of these. It transposes first, which only a square's may, and turns last. */
enum { HALF_TURN = 1, MIRROR = 2, TRANSPOSE = 4, MAX_SYMMETRIES = 8 };

static inline unsigned symmetry_count(struct grid grid)
{
    return grid.width == grid.height ? MAX_SYMMETRIES : TRANSPOSE;
}

static inline unsigned symmetry_cell(struct grid grid, unsigned symmetry, unsigned cell)
{
    if (symmetry & TRANSPOSE)
        cell = grid_transposed_cell(grid, cell);
    if (symmetry & MIRROR)
        cell += grid.width - 1 - 2 * (cell % grid.width);
    return symmetry & HALF_TURN ? grid_cells(grid) - 1 - cell : cell;
}

static inline uint32_t symmetry_cells(struct grid grid, unsigned symmetry, uint32_t cells)
{
    uint32_t image = 0;
    for (; cells; cells &= cells - 1)
        image |= 1U << symmetry_cell(grid, symmetry, cells_first(cells));
    return image;
}

#endif
