/* Bit operations for the pattern databases of grids: sets of cells with one bit to a cell, the
 * grid's symmetries, and the ranking of permutations. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_CELLS_H
#define FIFTEEN_HEURISTICS_ZPDB_CELLS_H

#include "model/grid.h"

#include <stdint.h>

/* The most cells that each kernel serves. Up to 16, a cell's number fits in a nibble. */
enum { GRID16_CELLS = 16, GRID25_CELLS = 25 };

static inline bool exceeds_16_cells(struct grid grid)
{
    return grid_cells(grid) > GRID16_CELLS;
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

/* A grid, as the masks with which every cell of a set can take a step at once. */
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

/* The parity of the occupied dark squares, which every move of a tile flips. */
static inline unsigned cells_parity(const struct cell_masks *masks, uint32_t cells)
{
    return cells_count(cells & masks->dark) % 2;
}

/* The blank region: the cells that the blank can reach without entering an occupied one. */
static inline uint32_t cells_region(const struct cell_masks *masks, uint32_t occupied,
                                    unsigned blank)
{
    uint32_t region = 0;
    for (uint32_t wider = 1U << blank; wider != region;
         wider |= cells_beside(masks, region) & ~occupied)
        region = wider;
    return region;
}

/* The symmetries of a grid. A database also serves each image of its pattern under them. */

/* A symmetry is a combination of these flags, applied from the highest to the lowest. Only a square
 * can be transposed. */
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

/* Ranking the permutation that a pattern's tiles form when their cells are read in order. */

enum { MAX_PATTERN_TILES = 8, GRID25_PATTERN_TILES = 7 };

/* The tiles' cells come in two forms. In `nibbles`, nibble i holds the cell of tile i. */
static inline unsigned nibble_at(uint32_t word, unsigned index)
{
    return word >> 4 * index & 15;
}

static inline uint32_t factorial(unsigned tiles)
{
    uint32_t count = 1;
    while (tiles > 1)
        count *= tiles--;
    return count;
}

/* The permutation rank, from a Lehmer code: the sum, over tiles i, of i! times the number of
 * earlier tiles on later cells. So tiles in their own order have rank 0, and the rank modulo n! is
 * that of the first n tiles alone. */
static inline uint32_t nibbles_rank(uint32_t nibbles, unsigned tiles)
{
    uint64_t later = 0; /* In nibble c, how many tiles so far lie after cell c. */
    uint32_t rank = 0;
    uint32_t weight = 1;
#pragma GCC unroll 8
    for (unsigned tile = 0; tile < tiles; weight *= ++tile) {
        unsigned shift = 4 * nibble_at(nibbles, tile);
        rank += (uint32_t)(later >> shift & 15) * weight;
        later += UINT64_C(0x0111111111111111) >> (60 - shift);
    }
    return rank;
}

/* In `tile_cells`, byte i holds the cell of tile i, which serves grids of more than 16 cells
 * too. */
static inline unsigned byte_at(uint64_t tile_cells, unsigned index)
{
    return tile_cells >> 8 * index & 255;
}

static inline uint32_t bytes_occupied(uint64_t tile_cells, unsigned tiles)
{
    uint32_t occupied = 0;
    for (unsigned tile = 0; tile < tiles; tile++)
        occupied |= 1U << byte_at(tile_cells, tile);
    return occupied;
}

/* The same rank as nibbles_rank(). */
static inline uint32_t bytes_rank(uint64_t tile_cells, unsigned tiles)
{
    const uint64_t ones = UINT64_MAX / 255;
    uint32_t rank = 0;
    for (unsigned tile = tiles; tile-- > 1;) {
        uint64_t is_later = (tile_cells + (127 - byte_at(tile_cells, tile)) * ones) >> 7 & ones;
        rank = (rank + byte_at(is_later * ones, tile - 1)) * tile;
    }
    return rank;
}

/* The inverse of nibbles_rank(), with the tiles on cells 0 to tiles - 1. */
static inline uint32_t nibbles_unrank(uint32_t rank, unsigned tiles)
{
    uint32_t nibbles = 0;
    for (unsigned tile = 0; tile < tiles; rank /= ++tile) {
        unsigned cell = tile - rank % (tile + 1);
        for (unsigned earlier = 0; earlier < tile; earlier++)
            nibbles += (uint32_t)(nibble_at(nibbles, earlier) >= cell) << 4 * earlier;
        nibbles |= cell << 4 * tile;
    }
    return nibbles;
}

#endif
