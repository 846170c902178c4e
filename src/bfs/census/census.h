/* A census in progress, and its two methods: a dense search over an array of bits, and a sparse one
 * over a hash set. */
#ifndef FIFTEEN_BFS_CENSUS_CENSUS_H
#define FIFTEEN_BFS_CENSUS_CENSUS_H

#include "base/budget.h"
#include "bfs/successors.h"
#include "model/board.h"

#include <fifteen/census.h>

enum { MAX_CENSUS_CELLS = 10000, MAX_ANTIPODES = 1000 };

struct fifteen_census {
    fifteen_context *context;
    fifteen_metric metric;
    uint64_t *depths;
    size_t depth_count;
    size_t capacity;
    uint64_t states;
    fifteen_board *antipodes[MAX_ANTIPODES];
    size_t antipode_count;
};

/* All the tiles with one number. */
struct tile_kind {
    uint32_t tile;
    uint32_t count;
};

struct census_run {
    fifteen_context *context;
    const fifteen_board *goal;
    const struct graph *graph;
    fifteen_metric metric;
    struct budget budget;
    struct tile_kind *kinds; /* First the blanks, even if none; then tiles, rarest first. */
    uint32_t kind_count;
    uint32_t *kind_of; /* By tile. */
    bool is_bipartite;
    bool has_identical_tiles;
    /* The logarithm of the number of reachable boards; with identical tiles, of an upper bound. */
    double states_log;
    fifteen_census *census;
};

/* Sets the error if it fails. Either way, call census_run_free(), which leaves the run's census. */
fifteen_status census_run_create(const fifteen_board *goal, fifteen_metric metric,
                                 const fifteen_limits *limits, struct census_run *run);
void census_run_free(struct census_run *run);

/* Records the number of boards at the next distance. Returns false if memory ran out. */
bool census_run_add_depth(struct census_run *run, uint64_t count);
/* Adds one of the farthest boards, for the caller to fill. NULL if memory ran out. */
fifteen_board *census_run_add_antipode(struct census_run *run);
/* Reports progress, with `found` boards beyond the distances that are recorded. */
void census_run_report(struct census_run *run, uint64_t found);

/* The dense method needs a second copy of its bits unless every move changes a board's parity. */
static inline unsigned census_run_bits_per_board(const struct census_run *run)
{
    return run->is_bipartite && run->metric == FIFTEEN_METRIC_STM ? 1 : 2;
}

/* The two methods. Neither sets a message. The bytes that one needs may be infinite. */

/* Runs on all threads, with one or two bits for every board, reachable or not. */
double census_dense_bytes(const struct census_run *run);
fifteen_status census_dense_count(struct census_run *run);

/* Runs on one thread, and stores the boards that it finds. It suits cycles, trees and other puzzles
 * on which few boards can be reached. */
fifteen_status census_sparse_count(struct census_run *run);

/* The index of the dense census: a perfect hash of boards, under which one move acts on thousands
 * of boards at once.
 *
 * A few tiles are called inner and a few outer. A board's address has three parts:
 *   row   which cells hold blanks, inner tiles, outer tiles, and each of the remaining tiles;
 *   lane  the order of the outer tiles, read by cell;
 *   bit   the order of the inner tiles.
 * On 4x3, five tiles are inner and six outer, so one row is "I O O I / I _ O O / O I I O", and it
 * holds every order of the I tiles with every order of the O tiles.
 *
 * A move takes all of one row to one other row. If the tile passes others of its class on the way,
 * the move also permutes the lanes, or the bits of each lane, by a rule that depends only on the
 * tile's old and new place in its class's order.
 *
 * With one blank and distinct tiles on a bipartite graph, parity fixes the order of the last two
 * tiles, so they are indexed as if identical. That leaves out exactly the unreachable parity. */

enum {
    MAX_KINDS = 24, /* More symbols than this have more than 2^64 arrangements. */
    MAX_BITS = 128,
    MAX_INNER_TILES = 8,
    MAX_LANES = 1024,
    MAX_OUTER_TILES = 16,
};

/* The permutations of a multiset of symbols, ranked in lexicographic order. The symbols that remain
 * to be placed are held as one mixed-radix number, with a digit for the count of each. */
struct arrangements {
    uint32_t kinds;
    uint32_t counts[MAX_KINDS];
    uint32_t length;
    uint32_t weights[MAX_KINDS]; /* The place value of each symbol's digit. */
    uint32_t whole;              /* The number for the whole multiset. */
    uint64_t total;
    /* Indexed by the symbols that remain to be placed, and by the next one: how many permutations
     * of those symbols begin with a smaller one. A rank is a sum of these. */
    uint64_t *skips;
};

/* The symbols of a row. Each remaining kind of tile has its own, from ROW_OTHERS up. */
enum row_symbol { ROW_BLANK, ROW_INNER, ROW_OUTER, ROW_OTHERS };

/* The inner or the outer tiles. */
struct tile_class {
    struct arrangements orders;
    uint32_t first_kind;
    uint16_t *shifts; /* By a tile's old place, its new place, and the order: the new order. */
};

struct census_index {
    const struct census_run *run;
    uint32_t kinds; /* One fewer than the run's if the last two tiles count as identical. */
    struct tile_class inner;
    struct tile_class outer;
    struct arrangements rows;
    double row_count; /* Known before the tables are made, and exact below 2^40. */
};

struct board_address {
    uint64_t row;
    uint32_t lane;
    uint32_t bit;
};

/* Chooses which tiles are inner and which outer, and allocates nothing. Returns false if the bit
 * array would have too many rows. */
bool census_index_plan(const struct census_run *run, struct census_index *index);
double census_index_table_bytes(const struct census_index *index);

/* Makes the tables. Returns false if memory ran out; either way the index may be freed. */
bool census_index_prepare(struct census_index *index);
void census_index_free(struct census_index *index);

/* Maps each order of the class to its order after one tile has gone from one place to another. */
static inline const uint16_t *class_shift(const struct tile_class *class, uint32_t from,
                                          uint32_t to)
{
    return class->shifts + (from * class->orders.length + to) * class->orders.total;
}

struct board_address census_index_find(const struct census_index *index, const uint32_t *tiles);
/* Stores the board at an address that can reach the goal. Returns false if memory ran out. */
bool census_index_board(const struct census_index *index, struct board_address address,
                        uint32_t *tiles);

/* What a single-tile move does to a row. */
struct row_move {
    struct blank_move path;
    uint64_t row;   /* Where the move leads. */
    uint8_t symbol; /* The symbol of the tile that slides. */
    uint32_t from;  /* That tile's place among those with its symbol, before and after. */
    uint32_t to;
};

/* A row spelled out, for going through its moves. */
struct row_cursor {
    const struct census_index *index;
    uint64_t row;
    uint8_t symbols[MAX_CENSUS_CELLS];
    uint32_t remainders[MAX_CENSUS_CELLS]; /* The symbols that remain before each cell. */
    uint16_t places[MAX_CENSUS_CELLS];     /* How many earlier cells have each one's symbol. */
    uint32_t cell;
    uint32_t edge;
};

void row_cursor_start(struct row_cursor *cursor, const struct census_index *index, uint64_t row);
/* Gives each single-tile move in turn, then false, and then starts again. */
bool row_cursor_next(struct row_cursor *cursor, struct row_move *move);

/* A multi-tile move is a chain of single-tile moves. If another tile stands in line behind the one
 * that `move` slides, this plays `move` on the cursor, replaces it by the move of that next tile,
 * and returns true. The puzzle must be a grid or box. */
bool row_cursor_advance(struct row_cursor *cursor, struct row_move *move);
/* Undoes one row_cursor_advance(). */
void row_cursor_retreat(struct row_cursor *cursor, struct row_move *move);

#endif
