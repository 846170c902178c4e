/* Numbering blocks. A block is the cells that a pattern's tiles occupy, and the blank's zone. */
#ifndef FIFTEEN_SEARCH_TABLES_BLOCKS_H
#define FIFTEEN_SEARCH_TABLES_BLOCKS_H

#include "search/tables/cells.h"
#include "search/tables/order.h"

#include <stddef.h>

enum { BLOCK_NUMBERS_BYTES = sizeof(uint16_t) * MAX_TABLE_CELLS << MAX_TABLE_CELLS };

struct block {
    uint16_t occupied;
    uint16_t zone;
};

/* Blocks with the same number of tiles count from 0, in order of occupied cells and then of zone.
 */
struct blocks {
    struct cell_masks masks;
    uint32_t count[MAX_PATTERN_TILES + 1]; /* By number of tiles; 0 until they are numbered. */
    uint16_t *numbers;
    /* The cells beside the first that are nearer to the second. */
    uint16_t towards[MAX_TABLE_CELLS][MAX_TABLE_CELLS];
};

/* False if memory ran out. */
bool blocks_create(struct blocks *blocks, struct grid grid);
void blocks_free(struct blocks *blocks);

/* Numbers the blocks with this many tiles, unless that has been done. */
void blocks_prepare(struct blocks *blocks, unsigned tiles);

/* How many blocks have this many tiles. Stores them in order too, if `list` is not NULL. */
uint32_t blocks_list(const struct cell_masks *masks, unsigned tiles, struct block *list);

static inline uint32_t blocks_number(const struct blocks *blocks, uint32_t occupied, unsigned blank)
{
    return blocks->numbers[occupied * MAX_TABLE_CELLS + blank];
}

#endif
