/* Numbering blocks. A block is the cells that a pattern's tiles occupy, and the blank's zone. */
#ifndef FIFTEEN_HEURISTICS_ZPDB_BLOCKS_H
#define FIFTEEN_HEURISTICS_ZPDB_BLOCKS_H

#include "heuristics/zpdb/cells.h"
#include "heuristics/zpdb/order.h"

#include <stddef.h>

struct block {
    uint32_t occupied;
    uint32_t zone;
};

/* A set of cells is looked up in two parts, whose entries add up to its place in `words`. */
enum { LOW_CELLS = 13, LOW_SETS = 1 << LOW_CELLS, HIGH_SETS = 1 << (MAX_TABLE_CELLS - LOW_CELLS) };

/* A word holds the number of a set's first block, above those of the zones of four cells. */
enum {
    WORD_CELLS = 4,
    ZONE_BITS = 3,
    FIRST_BLOCK_SHIFT = WORD_CELLS * ZONE_BITS,
    WORDS_FOR_A_SET = (MAX_TABLE_CELLS + WORD_CELLS - 1) / WORD_CELLS,
};

/* Kept small, as the wide kernel reads it for every lookup. */
struct numbering {
    uint16_t low[LOW_SETS];
    uint32_t high[MAX_PATTERN_TILES + 1][HIGH_SETS]; /* By number of tiles. */
    uint32_t words[];
};

/* Blocks with the same number of tiles count from 0, in order of occupied cells and then of zone.
 */
struct blocks {
    struct cell_masks masks;
    uint32_t count[MAX_PATTERN_TILES + 1]; /* By number of tiles; 0 until they are numbered. */
    struct numbering *numbering;
    uint32_t sets; /* That have been numbered. */
    /* The cells beside the first that are nearer to the second. */
    uint32_t towards[MAX_TABLE_CELLS][MAX_TABLE_CELLS];
};

/* False if memory ran out. */
bool blocks_create(struct blocks *blocks, struct grid grid);
void blocks_free(struct blocks *blocks);

/* Numbers the blocks with this many tiles, unless that has been done. */
void blocks_prepare(struct blocks *blocks, unsigned tiles);

/* The memory in use so far. */
size_t blocks_bytes(const struct blocks *blocks);

/* Stores the blocks with this many tiles, in order. */
void blocks_list(const struct cell_masks *masks, unsigned tiles, struct block *list);

static inline uint32_t blocks_word_index(const struct numbering *numbering, unsigned tiles,
                                         uint32_t occupied, unsigned blank)
{
    uint32_t set =
        numbering->high[tiles][occupied >> LOW_CELLS] + numbering->low[occupied % LOW_SETS];
    return set * WORDS_FOR_A_SET + blank / WORD_CELLS;
}

static inline uint32_t blocks_number_in(uint32_t word, unsigned blank)
{
    return (word >> FIRST_BLOCK_SHIFT) +
           (word >> blank % WORD_CELLS * ZONE_BITS) % (1 << ZONE_BITS);
}

static inline uint32_t blocks_number(const struct blocks *blocks, unsigned tiles, uint32_t occupied,
                                     unsigned blank)
{
    const struct numbering *numbering = blocks->numbering;
    return blocks_number_in(numbering->words[blocks_word_index(numbering, tiles, occupied, blank)],
                            blank);
}

/* For a narrow grid there is room for a plain table, by occupied cells and then by blank. */
enum { BLOCK_TABLE_BYTES = sizeof(uint16_t) * MAX_NARROW_CELLS << MAX_NARROW_CELLS };

/* Enters all the blocks that have been numbered. */
void blocks_tabulate(const struct blocks *blocks, uint16_t *table);

#endif
