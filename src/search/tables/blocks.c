#include "search/tables/blocks.h"

#include "platform/pages.h"

bool blocks_create(struct blocks *blocks, struct grid grid)
{
    *blocks = (struct blocks){
        .masks = cell_masks_of(grid),
        .numbers = pages_allocate(BLOCK_NUMBERS_BYTES, PAGES_DENSE),
    };
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
        for (uint32_t next = cells_beside(&blocks->masks, 1U << cell); next; next &= next - 1)
            for (uint32_t end = 0; end < grid_cells(grid); end++)
                if (grid_distance(grid, cells_first(next), end) < grid_distance(grid, cell, end))
                    blocks->towards[cell][end] |= (uint16_t)(next & -next);
    return blocks->numbers != NULL;
}

void blocks_free(struct blocks *blocks)
{
    pages_free(blocks->numbers, BLOCK_NUMBERS_BYTES);
    blocks->numbers = NULL;
}

/* The next larger number with as many bits set. */
static uint32_t next_subset(uint32_t cells)
{
    uint32_t carried = cells + (cells & -cells);
    return carried | (carried ^ cells) >> (cells_first(cells) + 2);
}

static uint32_t walk_blocks(const struct cell_masks *masks, unsigned tiles, struct block *list,
                            uint16_t *numbers)
{
    uint32_t count = 0;
    for (uint32_t occupied = (1U << tiles) - 1; occupied < masks->all;
         occupied = next_subset(occupied)) {
        for (uint32_t open = masks->all & ~occupied; open; count++) {
            uint32_t zone = cells_zone(masks, occupied, cells_first(open));
            open &= ~zone;
            if (list)
                list[count] = (struct block){(uint16_t)occupied, (uint16_t)zone};
            for (; numbers && zone; zone &= zone - 1)
                numbers[occupied * MAX_TABLE_CELLS + cells_first(zone)] = (uint16_t)count;
        }
    }
    return count;
}

void blocks_prepare(struct blocks *blocks, unsigned tiles)
{
    if (blocks->count[tiles] == 0)
        blocks->count[tiles] = walk_blocks(&blocks->masks, tiles, NULL, blocks->numbers);
}

uint32_t blocks_list(const struct cell_masks *masks, unsigned tiles, struct block *list)
{
    return walk_blocks(masks, tiles, list, NULL);
}
