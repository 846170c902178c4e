/* Numbering the arrangements of a multiset of symbols, in dictionary order. */
#ifndef FIFTEEN_BFS_CENSUS_INDEX_H
#define FIFTEEN_BFS_CENSUS_INDEX_H

#include "bfs/census/census.h"

#include <fifteen/context.h>

/* More kinds than this have more than 2^64 arrangements. */
enum { MAX_KINDS = 24 };

/* Fill in a zeroed one with arrangements_add(). A "stock" numbers what is left to place, by how
 * many there are of each symbol. */
struct arrangements {
    uint32_t kinds;
    uint32_t counts[MAX_KINDS];
    uint32_t length;
    uint32_t weights[MAX_KINDS]; /* What one of each symbol adds to a stock. */
    uint32_t whole;
    uint64_t total;
    uint64_t *skips; /* By stock and symbol: the arrangements that begin with a smaller symbol. */
};

/* Adds the next symbol, `count` times over. */
static inline void arrangements_add(struct arrangements *arrangements, uint32_t count)
{
    arrangements->counts[arrangements->kinds++] = count;
    arrangements->length += count;
}

/* These two need no table. They are exact below 2^40, and may be infinite. */
double arrangements_estimate(const struct arrangements *arrangements);
double arrangements_table_bytes(const struct arrangements *arrangements);

/* Makes the table and the total. Returns false if memory ran out. */
bool arrangements_prepare(const fifteen_context *context, struct arrangements *arrangements);
void arrangements_free(const fifteen_context *context, struct arrangements *arrangements);

/* What the next symbol adds to a rank. Takes it from the stock. */
static inline uint64_t arrangements_step(const struct arrangements *arrangements,
                                         uint32_t *remaining, uint8_t symbol)
{
    uint64_t skip = arrangements->skips[(size_t)*remaining * arrangements->kinds + symbol];
    *remaining -= arrangements->weights[symbol];
    return skip;
}

uint64_t arrangements_rank(const struct arrangements *arrangements, const uint8_t *symbols);
void arrangements_unrank(const struct arrangements *arrangements, uint64_t rank, uint8_t *symbols);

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

enum { MAX_BITS = 128, MAX_INNER_TILES = 8, MAX_LANES = 1024, MAX_OUTER_TILES = 16 };

/* The first symbols of a row. */
enum row_symbol { ROW_BLANK, ROW_INNER, ROW_OUTER, ROW_OTHERS };

/* The inner or the outer tiles. */
struct tile_class {
    struct arrangements orders;
    uint32_t first_kind;
    uint16_t *shifts; /* By a tile's old place, its new place, and the order: the new order. */
};

struct census_index {
    const struct census_run *run;
    uint32_t kinds; /* One fewer than the canvass's if the last two are numbered alike. */
    struct tile_class inner;
    struct tile_class outer;
    struct arrangements rows;
};

struct board_address {
    uint64_t row;
    uint32_t lane;
    uint32_t bit;
};

/* Chooses the classes, and allocates nothing. Returns false if there are too many rows to number.
 */
bool census_index_plan(const struct census_run *run, struct census_index *index);
double census_index_table_bytes(const struct census_index *index);

/* Returns false if memory ran out. Either way the numbering may be freed. */
bool census_index_prepare(struct census_index *index);
void census_index_free(struct census_index *index);

static inline const uint16_t *class_shift(const struct tile_class *class, uint32_t from,
                                          uint32_t to)
{
    return class->shifts + (from * class->orders.length + to) * class->orders.total;
}

struct board_address census_index_find(const struct census_index *index, const uint32_t *tiles);
/* Stores the board at an address that can reach the goal. Returns false if memory ran out. */
bool census_index_board(const struct census_index *index, struct board_address address,
                        uint32_t *tiles);

/* The moves from one row of a numbering. */

struct row_move {
    uint64_t row;   /* Where the move leads. */
    uint8_t symbol; /* Of the tile that slides. */
    uint32_t from;  /* Its place among the tiles with that symbol, before and after. */
    uint32_t to;
};

struct row_cursor {
    const struct census_index *index;
    uint64_t row;
    uint8_t symbols[MAX_CENSUS_CELLS];
    uint32_t remainders[MAX_CENSUS_CELLS]; /* Before each cell. */
    uint16_t places[MAX_CENSUS_CELLS];     /* How many earlier cells have each one's symbol. */
    uint32_t cell;
    uint32_t edge;
};

void row_cursor_start(struct row_cursor *cursor, const struct census_index *index, uint64_t row);
/* Gives each move in turn, then false, and then starts again. */
bool row_cursor_next(struct row_cursor *cursor, struct row_move *move);

#endif
