#include "heuristics/zpdb/blocks.h"

#include "platform/pages.h"

/* How many sets of up to 7 cells the largest grid has. A narrow one has fewer sets in all. */
enum { MOST_SETS = 726206 };

static size_t numbering_bytes(uint32_t sets)
{
    return sizeof(struct numbering) + sizeof(uint32_t) * WORDS_FOR_A_SET * sets;
}

static size_t reserved_bytes(const struct blocks *blocks)
{
    return numbering_bytes(blocks->masks.all < MOST_SETS ? blocks->masks.all : MOST_SETS);
}

bool blocks_create(struct blocks *blocks, struct grid grid)
{
    *blocks = (struct blocks){.masks = cell_masks_of(grid)};
    blocks->numbering =
        pages_allocate(reserved_bytes(blocks), is_wide(grid) ? PAGES_DENSE : PAGES_SPARSE);
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
        for (uint32_t next = cells_beside(&blocks->masks, 1U << cell); next; next &= next - 1)
            for (uint32_t end = 0; end < grid_cells(grid); end++)
                if (grid_distance(grid, cells_first(next), end) < grid_distance(grid, cell, end))
                    blocks->towards[cell][end] |= next & -next;
    return blocks->numbering != NULL;
}

void blocks_free(struct blocks *blocks)
{
    pages_free(blocks->numbering, reserved_bytes(blocks));
    blocks->numbering = NULL;
}

size_t blocks_bytes(const struct blocks *blocks)
{
    return numbering_bytes(blocks->sets);
}

static uint32_t first_subset(unsigned size)
{
    return (1U << size) - 1;
}

/* The next larger number with as many bits set. */
static uint32_t next_subset(uint32_t cells)
{
    uint32_t carried = cells + (cells & -cells);
    return carried | (carried ^ cells) >> (cells_first(cells) + 2);
}

/* Returns how many zones there are. */
static uint32_t write_words(const struct cell_masks *masks, uint32_t occupied, uint32_t first_block,
                            uint32_t words[WORDS_FOR_A_SET])
{
    for (unsigned i = 0; i < WORDS_FOR_A_SET; i++)
        words[i] = first_block << FIRST_BLOCK_SHIFT;
    uint32_t zones = 0;
    for (uint32_t open = masks->all & ~occupied; open; zones++) {
        uint32_t zone = cells_zone(masks, occupied, cells_first(open));
        open &= ~zone;
        for (; zones > 0 && zone; zone &= zone - 1)
            words[cells_first(zone) / WORD_CELLS] |= zones
                                                     << cells_first(zone) % WORD_CELLS * ZONE_BITS;
    }
    return zones;
}

void blocks_prepare(struct blocks *blocks, unsigned tiles)
{
    if (blocks->count[tiles] > 0)
        return;
    struct numbering *numbering = blocks->numbering;
    uint32_t high = UINT32_MAX;
    for (uint32_t occupied = first_subset(tiles); occupied < blocks->masks.all;
         occupied = next_subset(occupied), blocks->sets++) {
        if (occupied >> LOW_CELLS != high) {
            high = occupied >> LOW_CELLS;
            numbering->high[tiles][high] = blocks->sets;
        }
        /* Its place among the low parts of its size, whatever the high part is. */
        numbering->low[occupied % LOW_SETS] =
            (uint16_t)(blocks->sets - numbering->high[tiles][high]);
        blocks->count[tiles] +=
            write_words(&blocks->masks, occupied, blocks->count[tiles],
                        numbering->words + (size_t)blocks->sets * WORDS_FOR_A_SET);
    }
}

void blocks_list(const struct cell_masks *masks, unsigned tiles, struct block *list)
{
    for (uint32_t occupied = first_subset(tiles); occupied < masks->all;
         occupied = next_subset(occupied))
        for (uint32_t open = masks->all & ~occupied; open; open &= ~list++->zone)
            *list = (struct block){occupied, cells_zone(masks, occupied, cells_first(open))};
}

void blocks_tabulate(const struct blocks *blocks, uint16_t *table)
{
    for (unsigned tiles = 1; tiles <= MAX_PATTERN_TILES; tiles++)
        for (uint32_t occupied = first_subset(tiles);
             blocks->count[tiles] > 0 && occupied < blocks->masks.all;
             occupied = next_subset(occupied))
            for (unsigned blank = 0; blank < MAX_NARROW_CELLS; blank++)
                table[occupied * MAX_NARROW_CELLS + blank] =
                    (uint16_t)blocks_number(blocks, tiles, occupied, blank);
}
