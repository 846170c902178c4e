/* All that a set of tables offers a board: the groups that its databases serve, in any symmetry,
 * and every sum of groups that divide the tiles. */
#ifndef FIFTEEN_HEURISTICS_GRID25_CATALOGUE_H
#define FIFTEEN_HEURISTICS_GRID25_CATALOGUE_H

#include "heuristics/zpdb/cells.h"
#include "heuristics/zpdb/set.h"
#include "model/grid_problem.h"

enum {
    /* Any beyond these are left out. */
    MAX_CATALOGUE_GROUPS = 255,
    MAX_SUMS = 512,
    MAX_TERMS = 5,
    /* Fills a sum of fewer terms. Its distance is always 0. */
    NO_GROUP = MAX_CATALOGUE_GROUPS,
};

/* A tile is known by its home. */
struct group_of_tiles {
    const struct zpdb *zpdb;
    uint32_t homes;
    uint8_t symmetry;                    /* That takes the board to the database's pattern. */
    uint8_t tiles[GRID25_PATTERN_TILES]; /* In the database's order. */
};

/* A board, and how far from home each group is. */
struct catalogue_node {
    uint8_t cells[GRID25_CELLS]; /* Of each tile, and of the blank. */
    uint8_t distances[MAX_CATALOGUE_GROUPS + 1];
};

struct catalogue {
    struct grid grid;
    unsigned blank_home;
    uint8_t images[MAX_SYMMETRIES][GRID25_CELLS];
    unsigned group_count;
    struct group_of_tiles groups[MAX_CATALOGUE_GROUPS];
    unsigned sum_count;
    uint8_t sums[MAX_SUMS][MAX_TERMS];
    struct catalogue_node root;
};

/* The position must have the set's grid and blank's home. */
void catalogue_prepare(struct catalogue *catalogue, const struct zpdb_set *set,
                       const struct grid_problem *problem);

/* The largest sum at the root. */
unsigned catalogue_estimate(const struct catalogue *catalogue);

static inline unsigned catalogue_sum(const struct catalogue *catalogue, unsigned sum,
                                     const struct catalogue_node *node)
{
    unsigned total = 0;
    for (unsigned term = 0; term < MAX_TERMS; term++)
        total += node->distances[catalogue->sums[sum][term]];
    return total;
}

/* The group's tiles as its database sees them. */
static inline uint64_t catalogue_placing(const struct catalogue *catalogue,
                                         const struct group_of_tiles *group, const uint8_t *cells)
{
    uint64_t tile_cells = 0;
    for (unsigned tile = group->zpdb->tiles; tile-- > 0;)
        tile_cells =
            tile_cells << 8 | catalogue->images[group->symmetry][cells[group->tiles[tile]]];
    return tile_cells;
}

#endif
