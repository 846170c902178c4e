/* The board's layout during a search, and what each tile costs wherever it lies.
 *
 * Cells are called spots here, and are numbered with so long a stride that one subtraction,
 * home - spot, names the way from a tile to its home. Walls surround the board. */
#ifndef FIFTEEN_BEAM_GRID_BOARD_H
#define FIFTEEN_BEAM_GRID_BOARD_H

#include "beam/grid/weights.h"
#include "model/grid_problem.h"

/* As thick as the network can see. */
enum { WALL = PATCH_SIDE };
enum { REMOTENESS_UNIT = 256 };

/* What follows from the way between a tile and its home. */
struct offset_cost {
    int32_t cost;
    int32_t remote_cost; /* More, for each unit of remoteness. */
    uint16_t distance;
    uint8_t kind;
};

/* What follows from a tile's home. */
struct home_cost {
    int32_t remoteness;
    int32_t reward; /* For being there. */
};

struct cost_model {
    fifteen_context *context;
    const struct beam_weights *weights;
    struct grid grid;
    int32_t stride;
    size_t padded_cells; /* Walls included. */
    int32_t steps[DIRECTIONS];
    uint32_t blank_home; /* As a cell of the grid. */
    float scale;         /* Costs are convex in distance over this, which is at least 1. */
    struct offset_cost *offset_table;
    struct offset_cost *by_offset; /* By home - spot. */
    struct home_cost *by_home;     /* By home. */
    uint8_t *zones;                /* By spot. */
};

size_t padded_cell_count(struct grid grid);

/* False if memory ran out; free it either way. */
bool cost_model_create(struct cost_model *costs, const struct grid_problem *problem,
                       const struct beam_weights *weights);
void cost_model_free(struct cost_model *costs);

/* Changes the cost of each tile a little, at random. */
void cost_model_vary(struct cost_model *costs, uint64_t seed);

/* Lets the scale fall with the Manhattan distance, so that tiles' costs stay in proportion to the
 * network's. It goes in small steps, since nodes keep the costs that they have gathered. */
void cost_model_rescale(struct cost_model *costs, uint32_t distance);

static inline int32_t padded_cell(const struct cost_model *costs, uint32_t x, uint32_t y)
{
    return (int32_t)(y + WALL) * costs->stride + (int32_t)(x + WALL);
}

static inline int32_t padded_cell_of(const struct cost_model *costs, uint32_t cell)
{
    return padded_cell(costs, cell % costs->grid.width, cell / costs->grid.width);
}

static inline uint32_t unpadded_cell(const struct cost_model *costs, int32_t at)
{
    return (uint32_t)(at / costs->stride - WALL) * costs->grid.width +
           (uint32_t)(at % costs->stride - WALL);
}

/* The change in a tile's cost when it slides from one spot to the next. */
static inline int32_t slide_cost(const struct cost_model *costs, int32_t home, int32_t from,
                                 int32_t to)
{
    const struct offset_cost *before = &costs->by_offset[home - from];
    const struct offset_cost *after = &costs->by_offset[home - to];
    struct home_cost of_home = costs->by_home[home];
    return after->cost - before->cost +
           (after->remote_cost - before->remote_cost) * of_home.remoteness / REMOTENESS_UNIT +
           ((from == home) - (to == home)) * of_home.reward;
}

/* A tile's cost is these terms, weighted. It lies `across` and `down` from its home, which is
 * `radius` from the blank's. */
void tile_terms(float scale, uint32_t across, uint32_t down, uint32_t radius,
                float terms[TILE_TERMS]);

/* Nodes keep no boards, only their latest moves. A walker has the one board that a thread needs,
 * and goes from node to node through their common ancestors. In the order of the search tree that
 * takes a few steps each, however large the board. */

enum { WORD_MOVES = 32, PATH_WORDS = 8, PATH_MOVES = PATH_WORDS * WORD_MOVES };

/* Moves at two bits each, the first lowest, and zeros after the last. */
struct packed_path {
    uint64_t words[PATH_WORDS];
};

static inline enum direction path_move(const struct packed_path *path, uint32_t index)
{
    return (enum direction)(path->words[index / WORD_MOVES] >> index % WORD_MOVES * 2 & 3U);
}

/* The path must have exactly `index` moves. */
static inline void path_extend(struct packed_path *path, uint32_t index, enum direction move)
{
    path->words[index / WORD_MOVES] |= (uint64_t)move << index % WORD_MOVES * 2;
}

void path_drop_first_word(struct packed_path *path);

struct board_cursor {
    const struct cost_model *costs;
    int32_t *homes; /* By spot. Nonsense for the blank and the walls. */
    uint8_t *kinds; /* By spot. */
    int32_t blank;
    uint32_t length;
    struct packed_path path; /* That led here. */
    uint64_t looks;          /* At boards partway along pushes, since the count was last taken. */
    char apart[64];          /* Keeps threads off each other's cache lines. */
};

/* False if memory ran out; free it either way. */
bool cursor_create(struct board_cursor *cursor, const struct cost_model *costs,
                   const struct grid_problem *problem);
void cursor_free(struct board_cursor *cursor);

/* Goes to the end of a path of `length` moves, which begins where the walker's own does. */
void cursor_seek(struct board_cursor *cursor, const struct packed_path *path, uint32_t length);

/* The same, and then has the walker's path begin one word later. */
void cursor_drop_first_word(struct board_cursor *cursor, const struct packed_path *path,
                            uint32_t length);

#endif
