/* A breadth-first search from home, a block at a time, with a bit for each order. A move always
 * changes the block's parity, so at each distance half of the blocks only read and half only write,
 * each to itself: the threads need no locks. */
#include "heuristics/zpdb/build.h"

#include "base/context.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "heuristics/zpdb/shifts.h"
#include "platform/pages.h"

#include <string.h>

enum { MAX_ENTRANCES = 28, PLANES = 3, BLOCKS_AT_ONCE = 256, WORDS_AT_ONCE = 16 };

/* A move into a block from another. */
struct entrance {
    uint32_t source : 24;
    uint32_t from : 4;
    uint32_t to : 4;
};

struct block_state {
    uint32_t unseen; /* How many of its orders. */
    bool on_frontier;
    uint8_t parity;
    uint8_t entrance_count;
    struct entrance entrances[MAX_ENTRANCES];
};

/* All of the working memory but for the planes. */
struct workspace {
    struct shifts shifts;
    struct block_state states[];
};

struct builder {
    const struct database *database;
    struct budget *budget;
    struct workspace *space;
    uint32_t block_count;
    size_t words; /* For each block, in each plane. */
    uint32_t *frontier;
    uint32_t *seen;
    uint32_t *entries;
    unsigned distance;
    _Atomic uint64_t reached;
};

static size_t plane_bytes(const struct database *database)
{
    return sizeof(uint32_t) * shifts_words(database->tiles) * database->row_bits;
}

static size_t workspace_bytes(const struct database *database)
{
    return sizeof(struct workspace) + sizeof(struct block_state) * database->row_bits;
}

size_t database_build_bytes(const struct database *database)
{
    return PLANES * plane_bytes(database) + sizeof(struct block_state) * database->row_bits;
}

static void find_entrances(const struct database *database, struct block block,
                           struct block_state *state)
{
    for (uint32_t zone = block.zone; zone; zone &= zone - 1) {
        uint32_t beside = cells_beside(&database->blocks->masks, zone & -zone) & block.occupied;
        for (; beside; beside &= beside - 1) {
            uint32_t before = block.occupied ^ (beside & -beside) ^ (zone & -zone);
            state->entrances[state->entrance_count++] = (struct entrance){
                .source = database_block(database, before, cells_first(beside)) & 0xffffff,
                .from = cells_before(before, cells_first(zone)) & 15,
                .to = cells_before(block.occupied, cells_first(beside)) & 15,
            };
        }
    }
}

static void start_from_home(struct builder *builder, struct block *list)
{
    const struct database *database = builder->database;
    const struct blocks *blocks = database->blocks;
    struct workspace *space = builder->space;
    shifts_prepare(&space->shifts, database->tiles, database->pattern.grid.width);
    blocks_list(&blocks->masks, database->tiles, list);
    for (uint32_t block = 0; block < builder->block_count; block++) {
        uint32_t displaced = list[block].occupied ^ database->pattern.homes;
        space->states[block].unseen = order_count(database->tiles);
        space->states[block].parity = (uint8_t)cells_parity(&blocks->masks, displaced);
        find_entrances(database, list[block], &space->states[block]);
    }

    uint32_t home =
        database_block(database, database->pattern.homes, cells_first(database->pattern.zone));
    builder->frontier[home * builder->words] = builder->seen[home * builder->words] = 1;
    space->states[home].on_frontier = true;
    space->states[home].unseen--;
}

/* Written out, as the baseline x86-64 has no instruction for it and this form is vectorized. */
static uint32_t count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f;
    return (bits + (bits >> 8) + (bits >> 16)) & 31;
}

/* Makes the orders that are new the block's frontier, and returns how many they are. */
static uint32_t keep_new(const struct builder *builder, uint32_t block,
                         const uint32_t *restrict reached)
{
    size_t words = builder->words;
    uint32_t *restrict frontier = builder->frontier + block * words;
    uint32_t *restrict seen = builder->seen + block * words;
    uint32_t *restrict entries = builder->entries + block * words;
    uint32_t count = 0;
    for (size_t word = 0; word < words; word++) {
        frontier[word] = reached[word] & ~seen[word];
        seen[word] |= reached[word];
        count += count_bits(frontier[word]);
    }
    if (builder->distance & 2)
        for (size_t word = 0; word < words; word++)
            entries[word] |= frontier[word];
    return count;
}

static uint32_t advance_block(const struct builder *builder, uint32_t block)
{
    const struct block_state *states = builder->space->states;
    uint32_t reached[MAX_WORDS];
    bool entered = false;
    for (unsigned i = 0; i < states[block].entrance_count; i++) {
        struct entrance entrance = states[block].entrances[i];
        if (!states[entrance.source].on_frontier)
            continue;
        if (!entered)
            memset(reached, 0, builder->words * sizeof *reached);
        entered = true;
        shifts_apply(&builder->space->shifts, entrance.from, entrance.to,
                     builder->frontier + entrance.source * builder->words, reached);
    }
    return entered ? keep_new(builder, block, reached) : 0;
}

static fifteen_status advance_blocks(void *shared, size_t first, size_t end)
{
    struct builder *builder = shared;
    uint64_t reached = 0;
    for (size_t block = first; block < end; block++) {
        struct block_state *state = &builder->space->states[block];
        if (state->parity != builder->distance % 2)
            continue;
        uint32_t count = state->unseen > 0 ? advance_block(builder, (uint32_t)block) : 0;
        state->on_frontier = count > 0;
        state->unseen -= count;
        reached += count;
    }
    builder->reached += reached;
    return FIFTEEN_OK;
}

static void transpose_bits(uint32_t rows[32])
{
    uint32_t mask = 0xffff;
#pragma GCC unroll 5
    for (unsigned half = 16; half > 0; half /= 2, mask ^= mask << half) {
        for (unsigned base = 0; base < 32; base += 2 * half) {
            for (unsigned row = base; row < base + half; row++) {
                uint32_t swapped = (rows[row] >> half ^ rows[row + half]) & mask;
                rows[row + half] ^= swapped;
                rows[row] ^= swapped << half;
            }
        }
    }
}

/* The search looks up many blocks of one order, so the database has a row for each order. */
static fifteen_status write_rows(void *shared, size_t first, size_t end)
{
    const struct builder *builder = shared;
    const struct database *database = builder->database;
    size_t orders = order_count(database->tiles);
    for (size_t block = 0; block < builder->block_count; block += 32) {
        for (size_t word = first; word < end; word++) {
            uint32_t square[32];
            for (size_t i = 0; i < 32; i++)
                square[i] = builder->entries[(block + i) * builder->words + word];
            transpose_bits(square);
            for (size_t i = 0; i < WORD_ORDERS && i < orders; i++) {
                size_t row = (word * WORD_ORDERS + i) * (database->row_bits / 8);
                memcpy(database->bits + row + block / 8, &square[i], sizeof square[i]);
            }
        }
    }
    return FIFTEEN_OK;
}

static fifteen_status search_outwards(struct builder *builder)
{
    double states = (double)builder->block_count * order_count(builder->database->tiles);
    const fifteen_context *context = builder->budget->context;
    struct block *list = memory_allocate(context, builder->block_count, sizeof *list);
    if (!list)
        return FIFTEEN_NO_MEMORY;
    start_from_home(builder, list);
    memory_free(context, list);

    fifteen_status status = FIFTEEN_OK;
    for (uint64_t before = UINT64_MAX; status == FIFTEEN_OK && builder->reached != before;) {
        before = builder->reached;
        builder->distance++;
        budget_report(builder->budget,
                      (fifteen_progress){.activity = FIFTEEN_ACTIVITY_BUILDING_TABLES,
                                         .fraction = (double)before / states});
        status = parallel_for(builder->budget, builder->block_count, BLOCKS_AT_ONCE, advance_blocks,
                              builder);
    }
    return status;
}

fifteen_status database_build(const struct database *database, struct budget *budget)
{
    size_t bytes = plane_bytes(database);
    struct builder builder = {
        .database = database,
        .budget = budget,
        .space = pages_allocate(workspace_bytes(database), PAGES_SPARSE),
        .block_count = database->blocks->count[database->tiles],
        .words = shifts_words(database->tiles),
        .frontier = pages_allocate(bytes, PAGES_DENSE),
        .seen = pages_allocate(bytes, PAGES_DENSE),
        .entries = pages_allocate(bytes, PAGES_DENSE),
    };
    bool allocated = builder.space && builder.frontier && builder.seen && builder.entries;
    fifteen_status status = allocated ? search_outwards(&builder) : FIFTEEN_NO_MEMORY;
    pages_free(builder.space, workspace_bytes(database));
    pages_free(builder.frontier, bytes);
    pages_free(builder.seen, bytes);
    if (status == FIFTEEN_OK)
        status = parallel_for(budget, builder.words, WORDS_AT_ONCE, write_rows, &builder);
    pages_free(builder.entries, bytes);
    return status;
}
