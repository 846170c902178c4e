/* Verifies a zero-aware pattern database by a plain breadth-first search, one state at a time. It
 * shares with the builder only what defines the format, the permutation ranks and the class
 * numbers, and checks those against its own definition of a move. */
#include "base/parallel.h"
#include "heuristics/zpdb/zpdb.h"
#include "platform/machine.h"

#include <string.h>

enum { MAX_RANKS = 40320, MAX_WORDS = MAX_RANKS / 64, CLASSES_AT_ONCE = 64 };

enum plane { SEEN, EVEN_LEVEL, ODD_LEVEL, ENTRIES, PLANES };

struct class_levels {
    struct placement_class placement;
    bool is_on_level[2];
};

struct verifier_tables {
    /* The rank after the tile on the i-th occupied cell has become that on the j-th. */
    uint16_t rank_after[MAX_PATTERN_TILES][MAX_PATTERN_TILES][MAX_RANKS];
    struct class_levels classes[];
};

struct zpdb_verifier {
    const struct zpdb *zpdb;
    struct verifier_tables *tables;
    uint64_t *planes;
    uint32_t class_count;
    uint32_t ranks;
    size_t words;
    unsigned distance;
    _Atomic uint64_t reached;
    _Atomic bool differs;
};

static size_t planes_bytes(const struct zpdb *zpdb)
{
    return PLANES * sizeof(uint64_t) * ((factorial(zpdb->tiles) + 63) / 64) * zpdb->row_bits;
}

static size_t tables_bytes(const struct zpdb *zpdb)
{
    return sizeof(struct verifier_tables) + sizeof(struct class_levels) * zpdb->row_bits;
}

size_t zpdb_verify_bytes(const struct zpdb *zpdb)
{
    return planes_bytes(zpdb) + sizeof(struct class_levels) * zpdb->row_bits +
           zpdb->tiles * zpdb->tiles * factorial(zpdb->tiles) * sizeof(uint16_t);
}

static uint64_t *bits_of(const struct zpdb_verifier *verifier, enum plane plane, uint32_t number)
{
    return verifier->planes + ((size_t)plane * verifier->class_count + number) * verifier->words;
}

/* Fills in `rank_after`. The tiles are spread out, place p going to cell 2p or 2p + 1, so that the
 * moved tile has a free cell just before or after the tile in its new place. */
static void tabulate_moves(const struct zpdb_verifier *verifier)
{
    unsigned tiles = verifier->zpdb->tiles;
    for (uint32_t rank = 0; rank < verifier->ranks; rank++) {
        uint32_t places = nibbles_unrank(rank, tiles);
        for (unsigned tile = 0; tile < tiles; tile++) {
            unsigned from = nibble_at(places, tile);
            uint32_t others = 2 * places & ~(15U << 4 * tile);
            for (unsigned to = 0; to < tiles; to++) {
                uint32_t after = others | 2 * to << 4 * tile;
                after |= to > from ? 1U << 4 * tile : 0x11111111 ^ 1U << 4 * tile;
                verifier->tables->rank_after[from][to][rank] = (uint16_t)nibbles_rank(after, tiles);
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

/* Lists the placement classes by number. Returns false if two of them share a number. */
static bool list_classes(const struct zpdb_verifier *verifier)
{
    const struct zpdb *zpdb = verifier->zpdb;
    struct grid grid = zpdb->pattern.grid;
    if (grid.width < 2)
        return false;
    for (uint32_t occupied = 0; occupied < 1U << grid_cells(grid); occupied++) {
        if (cells_count(occupied) != zpdb->tiles)
            continue;
        struct placement_class placement = {.occupied = occupied};
        for (uint32_t cell = 0; cell < grid_cells(grid); cell++) {
            if (occupied >> cell & 1)
                continue;
            if (!(placement.region >> cell & 1))
                placement.region = flood(grid, occupied, cell) ^ occupied;
            struct placement_class *noted =
                &verifier->tables->classes[zpdb_class(zpdb, occupied, cell)].placement;
            if (noted->region && memcmp(noted, &placement, sizeof placement) != 0)
                return false;
            *noted = placement;
        }
    }
    return true;
}

/* Marks the permutations from which moving the tile on `from` to `to` leads to the previous
 * level. */
static void mark_moves(const struct zpdb_verifier *verifier, uint32_t occupied, uint32_t from,
                       uint32_t to, uint64_t *marks)
{
    uint32_t after = occupied ^ 1U << from ^ 1U << to;
    uint32_t number = zpdb_class(verifier->zpdb, after, from);
    unsigned last = (verifier->distance - 1) % 2;
    if (!verifier->tables->classes[number].is_on_level[last])
        return;
    const uint64_t *level = bits_of(verifier, EVEN_LEVEL + last, number);
    unsigned place = cells_before(after, to);
    unsigned old_place = cells_before(occupied, from);
    const uint16_t *rank_after = verifier->tables->rank_after[place][old_place];
    for (size_t word = 0; word < verifier->words; word++) {
        if (place == old_place)
            marks[word] |= level[word];
        for (uint64_t bits = place == old_place ? 0 : level[word]; bits; bits &= bits - 1) {
            unsigned rank = rank_after[word * 64 + (unsigned)__builtin_ctzll(bits)];
            marks[rank / 64] |= UINT64_C(1) << rank % 64;
        }
    }
}

static uint64_t reach_class(const struct zpdb_verifier *verifier, uint32_t number)
{
    struct grid grid = verifier->zpdb->pattern.grid;
    struct placement_class placement = verifier->tables->classes[number].placement;
    uint64_t marks[MAX_WORDS];
    memset(marks, 0, verifier->words * sizeof *marks);
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
        for (enum direction way = UP; placement.region >> cell & 1 && way < DIRECTIONS; way++)
            if (grid_can_step(grid, cell, way) &&
                placement.occupied >> grid_step(grid, cell, way) & 1)
                mark_moves(verifier, placement.occupied, grid_step(grid, cell, way), cell, marks);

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
    verifier->tables->classes[number].is_on_level[verifier->distance % 2] = count > 0;
    return count;
}

static fifteen_status reach_classes(void *shared, size_t first, size_t end)
{
    struct zpdb_verifier *verifier = shared;
    for (size_t number = first; number < end; number++)
        verifier->reached += reach_class(verifier, (uint32_t)number);
    return FIFTEEN_OK;
}

static fifteen_status compare_classes(void *shared, size_t first, size_t end)
{
    struct zpdb_verifier *verifier = shared;
    uint64_t differences = 0;
    for (uint32_t rank = 0; rank < verifier->ranks; rank++)
        for (uint32_t number = (uint32_t)first; number < end; number++)
            differences |= zpdb_entry(verifier->zpdb, rank, number) ^
                           (bits_of(verifier, ENTRIES, number)[rank / 64] >> rank % 64 & 1);
    if (differences)
        verifier->differs = true;
    return FIFTEEN_OK;
}

static fifteen_status search_and_compare(struct zpdb_verifier *verifier, struct budget *budget)
{
    const struct zpdb *zpdb = verifier->zpdb;
    verifier->differs = !list_classes(verifier);
    tabulate_moves(verifier);
    uint32_t home = zpdb_class(zpdb, zpdb->pattern.homes, cells_first(zpdb->pattern.region));
    *bits_of(verifier, SEEN, home) = *bits_of(verifier, EVEN_LEVEL, home) = 1;
    verifier->tables->classes[home].is_on_level[0] = true;

    fifteen_status status = FIFTEEN_OK;
    for (uint64_t known = UINT64_MAX; status == FIFTEEN_OK && verifier->reached != known;) {
        known = verifier->reached;
        verifier->distance++;
        double fraction = (double)known / verifier->class_count / verifier->ranks;
        budget_report(budget, (fifteen_progress){.activity = FIFTEEN_ACTIVITY_VERIFYING_TABLES,
                                                 .fraction = fraction});
        status =
            parallel_for(budget, verifier->class_count, CLASSES_AT_ONCE, reach_classes, verifier);
    }
    if (status == FIFTEEN_OK)
        status =
            parallel_for(budget, verifier->class_count, CLASSES_AT_ONCE, compare_classes, verifier);
    return status;
}

fifteen_status zpdb_verify(const struct zpdb *zpdb, struct budget *budget, bool *sound)
{
    struct zpdb_verifier verifier = {
        .zpdb = zpdb,
        .tables = pages_allocate(tables_bytes(zpdb), PAGES_SPARSE),
        .planes = pages_allocate(planes_bytes(zpdb), PAGES_DENSE),
        .class_count = zpdb->classes->count[zpdb->tiles],
        .ranks = factorial(zpdb->tiles),
        .words = (factorial(zpdb->tiles) + 63) / 64,
    };
    fifteen_status status = verifier.tables && verifier.planes
                                ? search_and_compare(&verifier, budget)
                                : FIFTEEN_NO_MEMORY;
    *sound = status == FIFTEEN_OK && !verifier.differs;
    pages_free(verifier.tables, tables_bytes(zpdb));
    pages_free(verifier.planes, planes_bytes(zpdb));
    return status;
}
