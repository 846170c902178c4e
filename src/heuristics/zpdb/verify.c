/* A plain breadth-first search, one state at a time. It shares with the builder only what defines
 * the format, the numbers of orders and blocks, and checks those against its own idea of a move. */
#include "heuristics/zpdb/verify.h"

#include "base/parallel.h"
#include "platform/pages.h"

#include <string.h>

enum { MAX_ORDERS = 40320, MAX_WORDS = MAX_ORDERS / 64, BLOCKS_AT_ONCE = 64 };

enum plane { SEEN, EVEN_LEVEL, ODD_LEVEL, ENTRIES, PLANES };

struct block_note {
    struct block block;
    bool is_on_level[2];
};

struct notebook {
    /* The rank after the tile on the i-th occupied cell has become that on the j-th. */
    uint16_t rank_after[MAX_PATTERN_TILES][MAX_PATTERN_TILES][MAX_ORDERS];
    struct block_note blocks[];
};

struct verifier {
    const struct database *database;
    struct notebook *notes;
    uint64_t *planes;
    uint32_t block_count;
    uint32_t orders;
    size_t words;
    unsigned distance;
    _Atomic uint64_t reached;
    _Atomic bool differs;
};

static size_t planes_bytes(const struct database *database)
{
    return PLANES * sizeof(uint64_t) * ((order_count(database->tiles) + 63) / 64) *
           database->row_bits;
}

static size_t notebook_bytes(const struct database *database)
{
    return sizeof(struct notebook) + sizeof(struct block_note) * database->row_bits;
}

size_t database_verify_bytes(const struct database *database)
{
    return planes_bytes(database) + sizeof(struct block_note) * database->row_bits +
           database->tiles * database->tiles * order_count(database->tiles) * sizeof(uint16_t);
}

static uint64_t *bits_of(const struct verifier *verifier, enum plane plane, uint32_t block)
{
    return verifier->planes + ((size_t)plane * verifier->block_count + block) * verifier->words;
}

/* Place p becomes cell 2p + 1 or 2p, which leaves a free cell before or after each tile. */
static void tabulate_moves(const struct verifier *verifier)
{
    unsigned tiles = verifier->database->tiles;
    for (uint32_t rank = 0; rank < verifier->orders; rank++) {
        uint32_t places = order_unrank(rank, tiles);
        for (unsigned tile = 0; tile < tiles; tile++) {
            unsigned from = nibble_at(places, tile);
            uint32_t others = 2 * places & ~(15U << 4 * tile);
            for (unsigned to = 0; to < tiles; to++) {
                uint32_t after = others | 2 * to << 4 * tile;
                after |= to > from ? 1U << 4 * tile : 0x11111111 ^ 1U << 4 * tile;
                verifier->notes->rank_after[from][to][rank] = (uint16_t)order_rank(after, tiles);
            }
        }
    }
}

static uint32_t flood(struct grid grid, uint32_t filled, uint32_t cell)
{
    filled |= 1U << cell;
    for (enum direction way = UP; way < DIRECTIONS; way++)
        if (grid_can_step(grid, cell, way) && !(filled >> grid_step(grid, cell, way) & 1))
            filled = flood(grid, filled, grid_step(grid, cell, way));
    return filled;
}

/* False unless the numbering gives each block a number of its own. */
static bool survey_blocks(const struct verifier *verifier)
{
    const struct database *database = verifier->database;
    struct grid grid = database->pattern.grid;
    if (grid.width < 2)
        return false;
    for (uint32_t occupied = 0; occupied < 1U << grid_cells(grid); occupied++) {
        if (cells_count(occupied) != database->tiles)
            continue;
        struct block block = {.occupied = occupied};
        for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
            if (occupied >> cell & 1)
                continue;
            if (!(block.zone >> cell & 1))
                block.zone = flood(grid, occupied, cell) ^ occupied;
            struct block *noted =
                &verifier->notes->blocks[database_block(database, occupied, cell)].block;
            if (noted->zone && memcmp(noted, &block, sizeof block) != 0)
                return false;
            *noted = block;
        }
    }
    return true;
}

/* Marks the orders from which moving the tile on `from` to `to` leads to the last level. */
static void mark_moves(const struct verifier *verifier, uint32_t occupied, uint32_t from,
                       uint32_t to, uint64_t *marks)
{
    uint32_t after = occupied ^ 1U << from ^ 1U << to;
    uint32_t block = database_block(verifier->database, after, from);
    unsigned last = (verifier->distance - 1) % 2;
    if (!verifier->notes->blocks[block].is_on_level[last])
        return;
    const uint64_t *level = bits_of(verifier, EVEN_LEVEL + last, block);
    unsigned place = cells_before(after, to);
    unsigned old_place = cells_before(occupied, from);
    const uint16_t *rank_after = verifier->notes->rank_after[place][old_place];
    for (size_t word = 0; word < verifier->words; word++) {
        if (place == old_place)
            marks[word] |= level[word];
        for (uint64_t bits = place == old_place ? 0 : level[word]; bits; bits &= bits - 1) {
            unsigned rank = rank_after[word * 64 + (unsigned)__builtin_ctzll(bits)];
            marks[rank / 64] |= UINT64_C(1) << rank % 64;
        }
    }
}

static uint64_t reach_block(const struct verifier *verifier, uint32_t number)
{
    struct grid grid = verifier->database->pattern.grid;
    struct block block = verifier->notes->blocks[number].block;
    uint64_t marks[MAX_WORDS];
    memset(marks, 0, verifier->words * sizeof *marks);
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
        for (enum direction way = UP; block.zone >> cell & 1 && way < DIRECTIONS; way++)
            if (grid_can_step(grid, cell, way) && block.occupied >> grid_step(grid, cell, way) & 1)
                mark_moves(verifier, block.occupied, grid_step(grid, cell, way), cell, marks);

    uint64_t any = 0;
    for (size_t word = 0; word < verifier->words; word++)
        any |= marks[word];
    uint64_t *seen = bits_of(verifier, SEEN, number);
    uint64_t *level = bits_of(verifier, EVEN_LEVEL + verifier->distance % 2, number);
    uint64_t *entries = bits_of(verifier, ENTRIES, number);
    uint64_t count = 0;
    for (size_t word = 0; any && word < verifier->words; word++) {
        level[word] = marks[word] & ~seen[word];
        seen[word] |= level[word];
        entries[word] |= verifier->distance & 2 ? level[word] : 0;
        count += (unsigned)__builtin_popcountll(level[word]);
    }
    verifier->notes->blocks[number].is_on_level[verifier->distance % 2] = count > 0;
    return count;
}

static fifteen_status reach_blocks(void *shared, size_t first, size_t end)
{
    struct verifier *verifier = shared;
    for (size_t block = first; block < end; block++)
        verifier->reached += reach_block(verifier, (uint32_t)block);
    return FIFTEEN_OK;
}

static fifteen_status compare_blocks(void *shared, size_t first, size_t end)
{
    struct verifier *verifier = shared;
    uint64_t differences = 0;
    for (uint32_t rank = 0; rank < verifier->orders; rank++)
        for (uint32_t block = (uint32_t)first; block < end; block++)
            differences |= database_entry(verifier->database, rank, block) ^
                           (bits_of(verifier, ENTRIES, block)[rank / 64] >> rank % 64 & 1);
    if (differences)
        verifier->differs = true;
    return FIFTEEN_OK;
}

static fifteen_status search_and_compare(struct verifier *verifier, struct budget *budget)
{
    const struct database *database = verifier->database;
    verifier->differs = !survey_blocks(verifier);
    tabulate_moves(verifier);
    uint32_t home =
        database_block(database, database->pattern.homes, cells_first(database->pattern.zone));
    *bits_of(verifier, SEEN, home) = *bits_of(verifier, EVEN_LEVEL, home) = 1;
    verifier->notes->blocks[home].is_on_level[0] = true;

    fifteen_status status = FIFTEEN_OK;
    for (uint64_t known = UINT64_MAX; status == FIFTEEN_OK && verifier->reached != known;) {
        known = verifier->reached;
        verifier->distance++;
        double fraction = (double)known / verifier->block_count / verifier->orders;
        budget_report(budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_VERIFYING_TABLES,
                                                 .fraction = fraction});
        status =
            parallel_for(budget, verifier->block_count, BLOCKS_AT_ONCE, reach_blocks, verifier);
    }
    if (status == FIFTEEN_OK)
        status =
            parallel_for(budget, verifier->block_count, BLOCKS_AT_ONCE, compare_blocks, verifier);
    return status;
}

fifteen_status database_verify(const struct database *database, struct budget *budget, bool *sound)
{
    struct verifier verifier = {
        .database = database,
        .notes = pages_allocate(notebook_bytes(database), PAGES_SPARSE),
        .planes = pages_allocate(planes_bytes(database), PAGES_DENSE),
        .block_count = database->blocks->count[database->tiles],
        .orders = order_count(database->tiles),
        .words = (order_count(database->tiles) + 63) / 64,
    };
    fifteen_status status = verifier.notes && verifier.planes
                                ? search_and_compare(&verifier, budget)
                                : FIFTEEN_NO_MEMORY;
    *sound = status == FIFTEEN_OK && !verifier.differs;
    pages_free(verifier.notes, notebook_bytes(database));
    pages_free(verifier.planes, planes_bytes(database));
    return status;
}
