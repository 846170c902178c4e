/* All that a set of tables offers a board: the groups that its databases serve, in any symmetry,
 * and every sum of groups that divide the tiles. */
#ifndef FIFTEEN_HEURISTICS_GRID25_GRID25_H
#define FIFTEEN_HEURISTICS_GRID25_GRID25_H

#include "heuristics/zpdb/cells.h"
#include "heuristics/zpdb/zpdb.h"
#include "ida/kernel.h"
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

/* A weighted sample of the nodes that a bound's search might meet, by Chen's stratified sampling.
 *
 * It follows the mean of all the sums, so that it favours none of them and covers what any few
 * would leave. Each depth keeps so many nodes for each amount of slack, and one that displaces
 * another takes on its weight. */

struct sample_node {
    double weight;                    /* How many nodes it stands for. */
    uint64_t survives[MAX_SUMS / 64]; /* The sums that would not prune it. */
};

struct tree_sample {
    struct sample_node *nodes;
    size_t count;
    size_t capacity;
};

/* Starts afresh, and gives the same for the same arguments. If memory runs out, the survey is left
 * empty. Free the specimens with memory_free(). */
void tree_sample_take(struct tree_sample *sample, const fifteen_context *context,
                      const struct catalogue *catalogue, const struct automaton *automaton,
                      unsigned threshold, unsigned breadth);

/* Choosing, from a catalogue, the sums that will prune most at one bound. */

/* A byte shuffle works within half of a vector, so the sums come in two banks, each with its own
 * groups. A tile may be in only so many of a bank's groups, as each costs a lookup when it moves.
 */
enum { HALVES = 2, HALF_SLOTS = 16, HALF_LOOKUPS = 4 };

struct vector_half {
    unsigned group_count;
    unsigned sum_count;
    uint8_t groups[HALF_SLOTS];
    uint16_t sums[HALF_SLOTS];
};

/* Spends a small part of what the bound's search will cost. Each bank gets at least one sum. */
void select_partitions(const fifteen_context *context, const struct catalogue *catalogue,
                       const struct automaton *automaton, unsigned threshold,
                       struct vector_half halves[HALVES]);

/* The group's place in the bank, or the bank's count if it has none. */
unsigned half_slot(const struct vector_half *half, unsigned group);

/* A choice of sums, laid out for the loop. A move changes up to eight groups, so the vector lanes
 * hold one node's lookups, where the narrow kernel's hold one lookup's nodes. */

enum {
    GRID25_LOOKUPS = HALVES * HALF_LOOKUPS,
    GRID25_SLOTS = HALVES * HALF_SLOTS,
    /* The last tile stands in for those that a small group lacks. */
    GRID25_TILES = 32,
    SPARE_TILE = GRID25_TILES - 1,
    /* Where it lies: after every cell in any symmetry, so that it adds nothing to a rank. */
    NOWHERE = 63,
    /* As the index of a byte, picks 0. */
    NOTHING = 0x80,
};

struct grid25_node {
    _Alignas(32) uint8_t cells[GRID25_TILES]; /* Of each tile, and of the blank. */
    uint8_t distances[GRID25_SLOTS];
    uint64_t
        path_bits;  /* The first moves beneath the explored path, two bits each, lowest first. */
    uint32_t state; /* The automaton's, less the moves already made. */
    uint32_t left;  /* Moves, until the bound. */
};

/* The lookups that a move of one tile needs, half of them for each bank. Where the tile is in fewer
 * groups, a lookup is repeated. Indices of slots and probes count within a bank. */
struct tile_lookups {
    /* The group's even tiles, and its odd ones and then the blank. */
    _Alignas(32) uint8_t tiles[2][GRID25_LOOKUPS][4];
    uint32_t symmetry[GRID25_LOOKUPS];
    uint32_t tile_count[GRID25_LOOKUPS];
    uint32_t first_word[GRID25_LOOKUPS];
    uint32_t row_words[GRID25_LOOKUPS];
    uint32_t slot[GRID25_LOOKUPS];
    uint8_t lookup_offset[GRID25_SLOTS]; /* Four times the probe that updates each, or NOTHING. */
};

struct lookup_plan {
    struct grid25_node root;
    uint8_t images[MAX_SYMMETRIES][GRID25_TILES];
    /* Each column is a sum: the slots of its groups, then NOTHING. */
    uint8_t terms[MAX_TERMS][GRID25_SLOTS];
    struct tile_lookups lookups[GRID25_CELLS];
    unsigned sum_count[HALVES];
    uint32_t blank_step[DIRECTIONS];
    const struct class_numbering *numbering;
    const uint32_t *bits;
    const uint32_t *successors;
};

/* A node that waits for its lookups. */
struct pending_node {
    struct grid25_node node; /* Its state is the index of its successor in the automaton. */
    uint32_t blanks[GRID25_LOOKUPS];
    uint32_t occupied[GRID25_LOOKUPS];
    uint32_t numbering_indices[GRID25_LOOKUPS];
    uint32_t words[GRID25_LOOKUPS]; /* The start of each row, and later the word with the entry. */
    uint32_t classes[GRID25_LOOKUPS];
    const struct tile_lookups *lookups;
};

enum {
    /* More would hide more of the wait, but nodes that are near in the tree share their entries,
     * and should be near in time too. */
    GRID25_BATCH = 16,
    /* Past this height nodes are taken one at a time, which adds at most one for each move left. */
    GRID25_BATCHING_HEIGHT = 2048,
    PATH_MOVES = 32,
};

struct grid25_scratch {
    struct lookup_plan plan;
    struct pending_node pending[2][GRID25_BATCH];
    struct grid25_node stack[];
};

static inline size_t grid25_scratch_bytes(uint64_t threshold)
{
    return sizeof(struct grid25_scratch) +
           (GRID25_BATCHING_HEIGHT + 2 * GRID25_BATCH + (size_t)threshold) *
               sizeof(struct grid25_node);
}

/* Each follows the exploration's path from the root, and explores beneath it. */
void grid25_loop_portable(struct dfs *dfs);
void grid25_loop_avx2(struct dfs *dfs);

#endif
