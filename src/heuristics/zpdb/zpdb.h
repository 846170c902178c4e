/* Numbering blocks. A block is the cells that a pattern's tiles occupy, and the blank's zone. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_ZPDB_H
#define FIFTEEN_HEURISTICS_ZPDB_ZPDB_H

#include "base/budget.h"
#include "heuristics/zpdb/cells.h"
#include "model/grid.h"
#include "pdb/set.h"

#include <stddef.h>

struct placement_class {
    uint32_t occupied;
    uint32_t region;
};

/* A set of cells is looked up in two parts, whose entries add up to its place in `words`. */
enum { LOW_CELLS = 13, LOW_SETS = 1 << LOW_CELLS, HIGH_SETS = 1 << (GRID25_CELLS - LOW_CELLS) };

/* A word holds the number of a set's first block, above those of the zones of four cells. */
enum {
    WORD_CELLS = 4,
    REGION_BITS = 3,
    FIRST_CLASS_SHIFT = WORD_CELLS * REGION_BITS,
    WORDS_FOR_A_SET = (GRID25_CELLS + WORD_CELLS - 1) / WORD_CELLS,
};

/* Kept small, as the wide kernel reads it for every lookup. */
struct class_numbering {
    uint16_t low[LOW_SETS];
    uint32_t high[MAX_PATTERN_TILES + 1][HIGH_SETS]; /* By number of tiles. */
    uint32_t words[];
};

/* Blocks with the same number of tiles count from 0, in order of occupied cells and then of zone.
 */
struct class_index {
    struct cell_masks masks;
    uint32_t count[MAX_PATTERN_TILES + 1]; /* By number of tiles; 0 until they are numbered. */
    struct class_numbering *numbering;
    uint32_t sets; /* That have been numbered. */
    /* The cells beside the first that are nearer to the second. */
    uint32_t towards[GRID25_CELLS][GRID25_CELLS];
};

/* False if memory ran out. */
bool class_index_create(struct class_index *classes, struct grid grid);
void class_index_free(struct class_index *classes);

/* Numbers the blocks with this many tiles, unless that has been done. */
void class_index_prepare(struct class_index *classes, unsigned tiles);

/* The memory in use so far. */
size_t class_index_bytes(const struct class_index *classes);

/* Stores the blocks with this many tiles, in order. */
void class_index_list(const struct cell_masks *masks, unsigned tiles, struct placement_class *list);

static inline uint32_t class_word_index(const struct class_numbering *numbering, unsigned tiles,
                                        uint32_t occupied, unsigned blank)
{
    uint32_t set =
        numbering->high[tiles][occupied >> LOW_CELLS] + numbering->low[occupied % LOW_SETS];
    return set * WORDS_FOR_A_SET + blank / WORD_CELLS;
}

static inline uint32_t class_number_in(uint32_t word, unsigned blank)
{
    return (word >> FIRST_CLASS_SHIFT) +
           (word >> blank % WORD_CELLS * REGION_BITS) % (1 << REGION_BITS);
}

static inline uint32_t class_number(const struct class_index *classes, unsigned tiles,
                                    uint32_t occupied, unsigned blank)
{
    const struct class_numbering *numbering = classes->numbering;
    return class_number_in(numbering->words[class_word_index(numbering, tiles, occupied, blank)],
                           blank);
}

/* For a narrow grid there is room for a plain table, by occupied cells and then by blank. */
enum { CLASS_TABLE_BYTES = sizeof(uint16_t) * GRID16_CELLS << GRID16_CELLS };

/* Enters all the blocks that have been numbered. */
void class_index_tabulate(const struct class_index *classes, uint16_t *table);

/* A pattern database: how many moves of its own tiles a pattern needs to get home.
 *
 * It knows the blank's zone, so a move of one of its tiles changes the distance by exactly 1. The
 * distance's parity follows from the cells, so its bit 1 is all that an entry need hold: that tells
 * whether a move led nearer or farther. The entries form a row for each order of the tiles, with a
 * column for each block. */

/* All that a database's contents depend on. */
struct zpdb_pattern {
    struct grid grid;
    uint32_t homes;  /* Of its tiles, which are numbered in this order. */
    uint32_t region; /* Where the blank is when they are home. */
};

/* For two on the same grid. */
static inline bool pattern_equal(struct zpdb_pattern a, struct zpdb_pattern b)
{
    return a.homes == b.homes && a.region == b.region;
}

struct zpdb {
    struct zpdb_pattern pattern;
    unsigned tiles;
    const struct class_index *classes;
    uint32_t row_bits; /* The number of blocks, rounded up to whole words. */
    uint8_t *bits;
};

/* In bytes. */
static inline size_t zpdb_size(const struct zpdb *zpdb)
{
    return (size_t)factorial(zpdb->tiles) * (zpdb->row_bits / 8);
}

static inline const uint8_t *zpdb_row(const struct zpdb *zpdb, uint32_t rank)
{
    return zpdb->bits + (size_t)rank * (zpdb->row_bits / 8);
}

static inline unsigned zpdb_entry(const struct zpdb *zpdb, uint32_t rank, uint32_t class_id)
{
    return zpdb_row(zpdb, rank)[class_id / 8] >> class_id % 8 & 1;
}

static inline uint32_t zpdb_class(const struct zpdb *zpdb, uint32_t occupied, unsigned blank)
{
    return class_number(zpdb->classes, zpdb->tiles, occupied, blank);
}

/* Whether a move from this distance, to a state with this entry, led away from home. */
static inline bool zpdb_led_away(unsigned distance, unsigned entry)
{
    return ((distance + 1) >> 1 & 1) == entry;
}

/* Describes the database, numbering its blocks, and leaves its bits for the caller to provide. */
struct zpdb zpdb_of(struct zpdb_pattern pattern, struct class_index *classes);

unsigned zpdb_lookup(const struct zpdb *zpdb, uint64_t tile_cells, unsigned blank);

/* The whole distance, found by walking home. */
unsigned zpdb_distance(const struct zpdb *zpdb, uint64_t tile_cells, unsigned blank);

/* Computes the entries on all the context's threads, and sets no message. The bits are not touched
 * until most of the zpdb_build_bytes() that this takes at its peak have been freed again. */
fifteen_status zpdb_build(const struct zpdb *zpdb, struct budget *budget);
size_t zpdb_build_bytes(const struct zpdb *zpdb);

/* Finds every distance afresh and compares every entry. Sets no message. */
fifteen_status zpdb_verify(const struct zpdb *zpdb, struct budget *budget, bool *sound);
size_t zpdb_verify_bytes(const struct zpdb *zpdb);

/* An automaton that prunes duplicate move sequences, after Taylor and Korf.
 *
 * It forbids a sequence if, from the same cell, a shorter one does the same, or one as long that
 * comes first in the order of directions. The first of the shortest solutions contains none such.
 */

/* A state is a word: the moves allowed next, a bit each, then the blank's cell, then its number. */
enum { STATE_MOVES = 15, STATE_BLANK_SHIFT = 4, STATE_NUMBER_SHIFT = 9 };

/* With this depth only a move straight back is forbidden, so every shortest solution is kept. */
enum { AUTOMATON_KEEP_ALL = 2 };

struct automaton {
    /* The state to start in for each cell, and then four successors for each state. */
    uint32_t *words;
};

enum { AUTOMATON_STARTS = 32 };

/* About the most memory that building takes. */
uint64_t automaton_build_bytes(struct grid grid, unsigned depth);

/* Finds the duplicates of up to `depth` moves. Returns a bare status. Free the words with
 * memory_free(). */
fifteen_status automaton_build(struct automaton *automaton, struct grid grid, unsigned depth,
                               const struct budget *budget);

static inline uint32_t automaton_start(const struct automaton *automaton, unsigned blank)
{
    return automaton->words[blank];
}

static inline unsigned automaton_blank(uint32_t state)
{
    return state >> STATE_BLANK_SHIFT & 31;
}

/* The index of a successor among the words. */
static inline uint32_t automaton_edge(uint32_t state, enum direction direction)
{
    return AUTOMATON_STARTS + (state >> STATE_NUMBER_SHIFT) * DIRECTIONS + direction;
}

static inline uint32_t automaton_next(const struct automaton *automaton, uint32_t state,
                                      enum direction direction)
{
    return automaton->words[automaton_edge(state, direction)];
}

/* Which patterns make up each table set. */

enum { VIEWS = 2, MAX_PARTITIONS = 25, MAX_ZPDB_SETS = 3 /* For one grid. */ };

/* A layout divides the tiles into groups, whose distances add up, and the search takes the largest
 * sum. It has a letter for each cell: the group of the tile whose home it is. A dot in the corner
 * stands for the letter at the blank's home, which keeps the groups' sizes whatever the goal. */
struct zpdb_set_spec {
    const char *name;
    struct grid grid; /* Never wider than high. */
    unsigned pruning_depth;
    /* A narrow grid has one for each view, but a square only the first: its second view is the
     * transposed board. A wide grid's are only a source of groups, for its kernel to combine. */
    const char *partitions[MAX_PARTITIONS];
};

/* The plans for a grid, either way round, in turn from index 0, weakest first, then NULL. */
const struct zpdb_set_spec *zpdb_spec_for(struct grid grid, size_t index);

enum { MAX_PATTERNS = 64 };

/* Lists the different patterns that a plan's set holds, and returns how many there are. On a wide
 * grid one stands for all of its images. The blank's home drops out of the group it falls in. */
unsigned zpdb_spec_patterns(const struct zpdb_set_spec *spec, unsigned blank_home,
                            struct zpdb_pattern patterns[MAX_PATTERNS]);

/* For a narrow grid: where a cell of the board lies in a view, and a view's groups in turn from
 * index 0, and then one with no homes. */
unsigned zpdb_view_cell(const struct zpdb_set_spec *spec, unsigned view, unsigned cell);
struct zpdb_pattern zpdb_view_pattern(const struct zpdb_set_spec *spec, unsigned blank_home,
                                      unsigned view, unsigned group);

/* The encoding of zero-aware pattern databases, which grid16 and grid25 share. A set holds the
 * databases of a few partitions, and the automata that prune duplicate move sequences. */

extern const struct pdb_encoding zpdb_encoding;

struct zpdb_set {
    struct pdb_set base;
    const struct zpdb_set_spec *spec;
    struct class_index classes;
    uint16_t *class_table; /* On up to 16 cells; see class_index_tabulate(). */
    struct zpdb zpdbs[MAX_PATTERNS];
    const uint32_t *bits; /* The entries of all the databases, so that one index reaches any. */
    struct automaton pruning;
    struct automaton keeping_all;
};

/* Whether there are sets for a problem. */
static inline bool zpdb_serves(const struct problem *problem)
{
    return problem->kind == PROBLEM_GRID && problem->metric == FIFTEEN_METRIC_STM &&
           problem->cells <= GRID25_CELLS && zpdb_spec_for(problem->grid.grid, 0);
}

/* Where a database starts among the set's bits, in words. */
static inline uint32_t zpdb_set_first_word(const struct zpdb_set *set, const struct zpdb *zpdb)
{
    return (uint32_t)((size_t)(zpdb->bits - set->base.entries) / sizeof *set->bits);
}

/* Lays out a set for pdb_set_fill(), or returns NULL if memory ran out. */
struct zpdb_set *zpdb_set_create(fifteen_context *context, const struct zpdb_set_spec *spec,
                                 unsigned blank_home);

#endif
