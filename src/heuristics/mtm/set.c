/* The sets "mtm-small" and "mtm-large", and the pdb_encoding through which the cache builds, stores
 * and verifies their databases. */
#include "heuristics/mtm/mtm.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    unsigned set_size; /* At most. */
    bool is_split;
    unsigned fewest_cells; /* A smaller grid is solved at once with a weaker set. */
} levels[] = {{"mtm-small", 4, false, 0}, {"mtm-large", 7, false, 12}, {"mtm-huge", 7, true, 12}};

enum { CELLS_WORTH_A_SPLIT = 15 };

/* The time is on the slow side, so that a deadline is not gambled on a build. */
static const double seconds_per_node = 30e-9;
static const double nodes_to_build_a_byte = 1.6;

struct mtm_set {
    struct pdb_set base;
    struct mtm_pdb pdbs[AXES];
};

const struct mtm_pdb *mtm_set_pdb(const struct pdb_set *set, enum axis last)
{
    return &((const struct mtm_set *)set)->pdbs[last < set->count ? last : 0];
}

static unsigned largest_set_size(struct grid grid)
{
    return (grid_cells(grid) - 1) / 2;
}

/* Gives the key for each axis, and returns how many of them differ. */
static unsigned keys_for(const struct grid_problem *board, unsigned level,
                         struct mtm_pdb_key keys[AXES])
{
    unsigned largest = largest_set_size(board->grid);
    for (enum axis last = 0; last < AXES; last++) {
        struct orientation orientation = mtm_pdb_orientation(board->grid, last, false);
        struct grid grid = orientation_grid(orientation);
        keys[last] = (struct mtm_pdb_key){
            grid, orientation_cell(orientation, board->blank_home) / grid.width,
            levels[level].set_size < largest ? levels[level].set_size : largest,
            levels[level].is_split};
    }
    return grid_equal(keys[0].grid, keys[1].grid) && keys[0].home_row == keys[1].home_row ? 1 : 2;
}

/* Such as "3x4-mtm-c0-5.table": the grid with its shorter side first; the row (r) or column (c) of
 * that grid along which the last move goes; the size of a set; and "-split" if it is. */
static void name_file(struct mtm_pdb_key key, char name[PDB_FILE_NAME_SIZE])
{
    bool is_transposed = key.grid.width > key.grid.height;
    struct grid grid = is_transposed ? grid_transposed(key.grid) : key.grid;
    snprintf(name, PDB_FILE_NAME_SIZE, "%ux%u-mtm-%c%u-%u%s" PDB_FILE_SUFFIX, (uint8_t)grid.width,
             (uint8_t)grid.height, is_transposed ? 'c' : 'r', (uint8_t)key.home_row,
             (uint8_t)key.set_size, key.is_split ? "-split" : "");
}

static bool estimate(const struct problem *problem, unsigned level, struct pdb_estimate *estimate)
{
    if (level >= sizeof levels / sizeof *levels || problem->cells < levels[level].fewest_cells)
        return false;
    if (levels[level].is_split && largest_set_size(problem->canonical.grid) % 2 == 0)
        return false;
    estimate->is_only_by_name = levels[level].is_split && problem->cells < CELLS_WORTH_A_SPLIT;
    estimate->name = levels[level].name;
    estimate->is_indispensable = level == 0;
    estimate->seconds_per_node = seconds_per_node;
    struct mtm_pdb_key keys[AXES];
    estimate->count = keys_for(&problem->canonical, level, keys);
    for (unsigned i = 0; i < estimate->count; i++) {
        name_file(keys[i], estimate->tables[i].file);
        estimate->tables[i].bytes = (double)mtm_pdb_entry_bytes(keys[i]);
        estimate->tables[i].build_nodes = estimate->tables[i].bytes * nodes_to_build_a_byte;
    }
    return true;
}

static void destroy(struct pdb_set *base)
{
    struct mtm_set *set = (struct mtm_set *)base;
    for (enum axis axis = 0; axis < AXES; axis++)
        memory_free(base->context, set->pdbs[axis].successors);
    memory_free(base->context, set);
}

static struct pdb_set *create_for_keys(fifteen_context *context, const struct mtm_pdb_key *keys,
                                       unsigned count)
{
    struct mtm_set *set = memory_allocate(context, 1, sizeof *set);
    if (!set)
        return NULL;
    set->base.encoding = &mtm_encoding;
    set->base.context = context;
    set->base.count = count;
    for (unsigned i = 0; i < count; i++) {
        struct mtm_pdb_key key = keys[i];
        struct mtm_pdb *pdb = &set->pdbs[i];
        if (!mtm_pdb_prepare(pdb, context, key)) {
            destroy(&set->base);
            return NULL;
        }
        /* The file's header holds the abstractions, so that a table for other ones is never
         * misread. */
        set->base.tables[i] = (struct pdb_table){
            .letter = 'M',
            .fields = {key.grid.width, key.grid.height, key.home_row,
                       pdb->goal_sets[0][0] | (uint32_t)pdb->goal_sets[0][1] << 16,
                       pdb->goal_sets[1][0] | (uint32_t)pdb->goal_sets[1][1] << 16},
            .definition = {pdb->goal_sets, key.is_split ? sizeof pdb->goal_sets : 0},
            .bytes = mtm_pdb_entry_bytes(key),
            .build_bytes = mtm_pdb_entry_bytes(key) + mtm_pdb_working_bytes(key),
            .verify_bytes = mtm_pdb_verify_bytes(pdb),
        };
        name_file(key, set->base.tables[i].file);
        set->base.index_bytes += mtm_pdb_index_bytes(key);
    }
    return &set->base;
}

static struct pdb_set *create(const struct problem *problem, unsigned level)
{
    struct mtm_pdb_key keys[AXES];
    unsigned count = keys_for(&problem->canonical, level, keys);
    return create_for_keys(problem->context, keys, count);
}

static struct mtm_pdb with_entries(const struct pdb_set *base, unsigned table)
{
    struct mtm_pdb pdb = ((const struct mtm_set *)base)->pdbs[table];
    pdb.entries = (uint64_t *)base->tables[table].entries;
    return pdb;
}

static fifteen_status build(const struct pdb_set *base, unsigned table, struct budget *budget)
{
    struct mtm_pdb pdb = with_entries(base, table);
    return mtm_pdb_build(&pdb, budget);
}

static fifteen_status finish(struct pdb_set *base, struct budget *budget)
{
    (void)budget;
    for (unsigned i = 0; i < base->count; i++)
        ((struct mtm_set *)base)->pdbs[i] = with_entries(base, i);
    return FIFTEEN_OK;
}

static bool parse_file_name(const char *file, struct mtm_pdb_key *key)
{
    uint32_t numbers[4];
    const char *next = file;
    for (unsigned i = 0; i < 4; i++) {
        char *end;
        numbers[i] = (uint8_t)strtoul(next + strcspn(next, "0123456789"), &end, 10);
        next = end;
    }
    struct grid grid = {numbers[0], numbers[1]};
    *key = (struct mtm_pdb_key){strstr(file, "-c") ? grid_transposed(grid) : grid, numbers[2],
                                numbers[3], strstr(file, "-split") != NULL};
    /* Only the spelling that name_file() writes counts. */
    char name[PDB_FILE_NAME_SIZE];
    name_file(*key, name);
    return strcmp(file, name) == 0 && mtm_pdb_serves(grid) && key->home_row < key->grid.height &&
           key->set_size > 0 && key->set_size <= largest_set_size(grid) &&
           (!key->is_split || (key->set_size >= 3 && key->set_size % 2 == 1));
}

static bool describe_file(const char *file, char description[PDB_DESCRIPTION_SIZE])
{
    struct mtm_pdb_key key;
    if (!parse_file_name(file, &key))
        return false;
    snprintf(description, PDB_DESCRIPTION_SIZE, "multi-tile moves on %ux%u", key.grid.width,
             key.grid.height);
    return true;
}

static fifteen_status create_for_file(fifteen_context *context, const char *file,
                                      struct pdb_set **set)
{
    struct mtm_pdb_key key;
    if (!parse_file_name(file, &key))
        return FIFTEEN_IO_ERROR;
    *set = create_for_keys(context, &key, 1);
    return *set ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}

static fifteen_status verify(const struct pdb_set *base, struct budget *budget, bool *sound)
{
    struct mtm_pdb pdb = with_entries(base, 0);
    return mtm_pdb_verify(&pdb, budget, sound);
}

const struct pdb_encoding mtm_encoding = {
    .make_key = pdb_key_of_grid,
    .estimate = estimate,
    .create = create,
    .build = build,
    .finish = finish,
    .destroy = destroy,
    .describe_file = describe_file,
    .file_prefix = pdb_file_prefix_of_grid,
    .create_for_file = PDB_IF_FILES(create_for_file),
    .verify = PDB_IF_FILES(verify),
};
