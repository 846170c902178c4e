/* A numbering of boards under which a move acts on thousands of them at once.
 *
 * A few tiles are called inner and a few outer. A board's row says which cells hold blanks, inner
 * tiles, outer tiles and each remaining tile; its lane is the order of the outer tiles as they are
 * read, and its bit the order of the inner ones. A move takes all of one row to one other row. If
 * the tile passes others of its class on the way, it also permutes the lanes, or the bits of each
 * lane, and by a rule that depends only on the tile's old and new place in that order.
 *
 * With one blank and distinct tiles on a bipartite graph, parity tells two tiles apart, so they are
 * numbered as if alike. That leaves out just the boards that parity forbids. */
#ifndef FIFTEEN_BFS_CENSUS_NUMBERING_H
#define FIFTEEN_BFS_CENSUS_NUMBERING_H

#include "bfs/census/arrangements.h"
#include "bfs/census/canvass.h"

enum { MAX_BITS = 128, MAX_INNER_TILES = 8, MAX_LANES = 1024, MAX_OUTER_TILES = 16 };

/* The first symbols of a row. */
enum row_symbol { ROW_BLANK, ROW_INNER, ROW_OUTER, ROW_OTHERS };

/* The inner or the outer tiles. */
struct class
{
    struct arrangements orders;
    uint32_t first_kind;
    uint16_t *shifts; /* By a tile's old place, its new place, and the order: the new order. */
};

struct numbering {
    const struct canvass *canvass;
    uint32_t kinds; /* One fewer than the canvass's if the last two are numbered alike. */
    struct class inner;
    struct class outer;
    struct arrangements rows;
};

struct address {
    uint64_t row;
    uint32_t lane;
    uint32_t bit;
};

/* Chooses the classes, and allocates nothing. Returns false if there are too many rows to number.
 */
bool numbering_plan(const struct canvass *canvass, struct numbering *numbering);
double numbering_table_bytes(const struct numbering *numbering);

/* Returns false if memory ran out. Either way the numbering may be freed. */
bool numbering_prepare(struct numbering *numbering);
void numbering_free(struct numbering *numbering);

static inline const uint16_t *class_shift(const struct class *class, uint32_t from, uint32_t to)
{
    return class->shifts + (from * class->orders.length + to) * class->orders.total;
}

struct address numbering_find(const struct numbering *numbering, const uint32_t *tiles);
/* Stores the board at an address that can reach the goal. Returns false if memory ran out. */
bool numbering_board(const struct numbering *numbering, struct address address, uint32_t *tiles);

#endif
