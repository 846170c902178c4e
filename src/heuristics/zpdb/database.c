#include "heuristics/zpdb/database.h"

/* No real distance comes near this. It ends the walk through a table that was forged. */
enum { LONGEST_WALK = 200 };

struct database database_of(struct pattern pattern, struct blocks *blocks)
{
    unsigned tiles = cells_count(pattern.homes);
    blocks_prepare(blocks, tiles);
    return (struct database){
        .pattern = pattern,
        .tiles = tiles,
        .blocks = blocks,
        .row_bits = (blocks->count[tiles] + 31) / 32 * 32,
    };
}

unsigned database_lookup(const struct database *database, uint64_t placing, unsigned blank)
{
    uint32_t occupied = placing_occupied(placing, database->tiles);
    return database_entry(database, placing_rank(placing, database->tiles),
                          database_block(database, occupied, blank));
}

struct walker {
    uint64_t placing;
    uint32_t occupied;
    uint32_t zone;
    unsigned residue; /* The distance modulo 4. */
};

/* Makes the first of these moves of a tile that leads nearer home, if any does. */
static bool try_moves(const struct database *database, struct walker *walker, unsigned tile,
                      uint32_t targets)
{
    unsigned from = byte_at(walker->placing, tile);
    for (; targets; targets &= targets - 1) {
        uint64_t moved = walker->placing ^ (uint64_t)(from ^ cells_first(targets)) << 8 * tile;
        uint32_t occupied = walker->occupied ^ 1U << from ^ (targets & -targets);
        unsigned entry = database_entry(database, placing_rank(moved, database->tiles),
                                        database_block(database, occupied, from));
        if (database_led_away(walker->residue, entry))
            continue;
        walker->placing = moved;
        walker->occupied = occupied;
        walker->zone = cells_zone(&database->blocks->masks, occupied, from);
        walker->residue = (walker->residue - 1) % 4;
        return true;
    }
    return false;
}

/* Only home has no move that leads nearer. Each lookup waits for memory, so the likely ones go
 * first: those of a tile towards its own home. */
static bool step_home(const struct database *database, struct walker *walker)
{
    const struct cell_masks *masks = &database->blocks->masks;
    for (unsigned pass = 0; pass < 2; pass++) {
        uint32_t homes = database->pattern.homes;
        for (unsigned tile = 0; tile < database->tiles; tile++, homes &= homes - 1) {
            unsigned from = byte_at(walker->placing, tile);
            uint32_t likely = database->blocks->towards[from][cells_first(homes)];
            uint32_t targets = pass == 0 ? likely : cells_beside(masks, 1U << from) & ~likely;
            if (try_moves(database, walker, tile, targets & walker->zone))
                return true;
        }
    }
    return false;
}

unsigned database_distance(const struct database *database, uint64_t placing, unsigned blank)
{
    const struct cell_masks *masks = &database->blocks->masks;
    uint32_t occupied = placing_occupied(placing, database->tiles);
    struct walker walker = {
        .placing = placing,
        .occupied = occupied,
        .zone = cells_zone(masks, occupied, blank),
        .residue = 2 * database_lookup(database, placing, blank) +
                   cells_parity(masks, occupied ^ database->pattern.homes),
    };
    unsigned distance = 0;
    while (distance < LONGEST_WALK && step_home(database, &walker))
        distance++;
    return distance;
}
