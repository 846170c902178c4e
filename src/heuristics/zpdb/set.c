/* The pdb_encoding through which the cache builds, stores and verifies the sets of zero-aware
 * pattern databases, and their automata. */
#include "heuristics/zpdb/zpdb.h"

#include "base/memory.h"
#include "heuristics/zpdb/catalogue.h"
#include "platform/machine.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These times are on the slow side, so that a deadline is not gambled on a build. */
static const double seconds_per_grid16_node = 10e-9;
static const double seconds_per_grid25_node = 80e-9;
static const double seconds_to_build_a_byte = 40e-9;
/* Above 16 cells, this is most of the time for a pattern of up to 5 tiles. */
static const double seconds_to_build_a_class = 2e-6;
static const double seconds_for_a_sequence_of_automaton = 150e-9;

static const double work_left_by_larger_groups = 0.8;

/* Such as "4x4-ff00-00ff.table": the grid, the tiles' homes and the blank's region. */
static void name_file(struct zpdb_pattern pattern, char name[PDB_FILE_NAME_SIZE])
{
    snprintf(name, PDB_FILE_NAME_SIZE, "%ux%u-%04x-%04x" PDB_FILE_SUFFIX,
             (uint8_t)pattern.grid.width, (uint8_t)pattern.grid.height, pattern.homes,
             pattern.region);
}

/* Counting the classes would take longer than an easy board does, so this assumes a fixed number
 * of blank regions for each set of occupied cells. */
static double rough_bytes(struct zpdb_pattern pattern)
{
    double entries = exceeds_16_cells(pattern.grid) ? 1.5 : 3;
    for (unsigned tile = 0; tile < cells_count(pattern.homes); tile++)
        entries *= grid_cells(pattern.grid) - tile;
    return entries / 8;
}

static double seconds_to_build(struct zpdb_pattern pattern)
{
    double bytes = rough_bytes(pattern);
    double classes = 8 * bytes / factorial(cells_count(pattern.homes));
    return fmax(bytes * seconds_to_build_a_byte,
                exceeds_16_cells(pattern.grid) ? classes * seconds_to_build_a_class : 0);
}

static bool estimate(const struct problem *problem, unsigned level, struct pdb_estimate *estimate)
{
    const struct zpdb_set_spec *spec = zpdb_spec_for(problem->canonical.grid, level);
    if (!spec)
        return false;
    bool is_large = exceeds_16_cells(spec->grid);
    estimate->name = spec->name;
    estimate->is_indispensable = level == 0 && !is_large;
    estimate->seconds_per_node = is_large ? seconds_per_grid25_node : seconds_per_grid16_node;
    /* The sets after the second have groups of 7 tiles, whose lookups are slower. */
    estimate->work_left = is_large && level >= 2 ? work_left_by_larger_groups : 0;

    struct zpdb_pattern patterns[MAX_PATTERNS];
    estimate->count = zpdb_spec_patterns(spec, problem->canonical.blank_home, patterns);
    for (unsigned i = 0; i < estimate->count; i++) {
        name_file(patterns[i], estimate->tables[i].file);
        estimate->tables[i].bytes = rough_bytes(patterns[i]);
        estimate->tables[i].build_nodes =
            seconds_to_build(patterns[i]) / estimate->seconds_per_node;
    }
    double automaton_nodes = automaton_build_sequences(spec->grid, spec->pruning_depth) *
                             seconds_for_a_sequence_of_automaton / estimate->seconds_per_node;
    struct automaton_shape shape = zpdb_spec_automaton(spec);
    if (shape.rows > 0) {
        struct pdb_table table = automaton_table(problem->context, shape);
        memcpy(estimate->tables[estimate->count].file, table.file, sizeof table.file);
        estimate->tables[estimate->count].bytes = (double)table.bytes;
        estimate->tables[estimate->count++].build_nodes = automaton_nodes;
    } else if (is_large) { /* On up to 16 cells it costs too little to count. */
        estimate->finish_nodes = automaton_nodes;
    }
    return true;
}

static void destroy(struct pdb_set *base)
{
    struct zpdb_set *set = (struct zpdb_set *)base;
    class_index_free(&set->classes);
    memory_free(base->context, set->catalogues);
    if (set->pruning_shape.rows == 0)
        memory_free(base->context, set->pruning.words);
    memory_free(base->context, set->keeping_all.words);
    memory_free(base->context, set);
}

static struct pdb_table table_of(const struct zpdb *zpdb)
{
    struct zpdb_pattern pattern = zpdb->pattern;
    struct pdb_table table = {
        .letter = 'T',
        .fields = {pattern.grid.width, pattern.grid.height, pattern.homes, pattern.region,
                   zpdb->row_bits},
        .seed = ((uint64_t)pattern.homes << 48) + ((uint64_t)pattern.region << 32),
        .bytes = zpdb_size(zpdb),
        .build_bytes = zpdb_build_bytes(zpdb),
        .verify_bytes = zpdb_verify_bytes(zpdb),
    };
    name_file(pattern, table.file);
    return table;
}

static struct zpdb_set *lay_out(fifteen_context *context, const struct zpdb_pattern *patterns,
                                unsigned count, struct automaton_shape pruning_shape)
{
    struct grid grid = pruning_shape.grid;
    struct zpdb_set *set = memory_allocate(context, 1, sizeof *set);
    if (!set)
        return NULL;
    set->base.encoding = &zpdb_encoding;
    set->base.context = context;
    set->base.count = set->zpdb_count = count;
    if (!class_index_create(&set->classes, grid)) {
        destroy(&set->base);
        return NULL;
    }
    for (unsigned i = 0; i < count; i++) {
        set->zpdbs[i] = zpdb_of(patterns[i], &set->classes);
        set->base.tables[i] = table_of(&set->zpdbs[i]);
    }
    set->pruning_shape = pruning_shape;
    if (pruning_shape.rows > 0)
        set->base.tables[set->base.count++] = automaton_table(context, pruning_shape);
    else
        set->base.finish_bytes = automaton_build_bytes(context, grid, pruning_shape.depth);
    set->base.index_bytes =
        class_index_bytes(&set->classes) +
        (exceeds_16_cells(grid) ? grid_cells(grid) * sizeof *set->catalogues : CLASS_TABLE_BYTES);
    return set;
}

struct zpdb_set *zpdb_set_create(fifteen_context *context, const struct zpdb_set_spec *spec,
                                 unsigned blank_home)
{
    struct zpdb_pattern patterns[MAX_PATTERNS];
    unsigned count = zpdb_spec_patterns(spec, blank_home, patterns);
    struct zpdb_set *set = lay_out(context, patterns, count, zpdb_spec_automaton(spec));
    if (!set)
        return NULL;
    set->spec = spec;
    set->base.name = spec->name;
    return set;
}

static struct pdb_set *create(const struct problem *problem, unsigned level)
{
    const struct grid_problem *board = &problem->canonical;
    return (struct pdb_set *)zpdb_set_create(problem->context, zpdb_spec_for(board->grid, level),
                                             board->blank_home);
}

static struct zpdb with_entries(const struct pdb_set *base, unsigned table)
{
    struct zpdb zpdb = ((const struct zpdb_set *)base)->zpdbs[table];
    zpdb.bits = base->tables[table].entries;
    return zpdb;
}

static struct automaton stored_automaton(const struct zpdb_set *set)
{
    return (struct automaton){(uint32_t *)set->base.tables[set->zpdb_count].entries};
}

static fifteen_status build(const struct pdb_set *base, unsigned table, struct budget *budget)
{
    const struct zpdb_set *set = (const struct zpdb_set *)base;
    struct automaton_shape shape = set->pruning_shape;
    if (table == set->zpdb_count)
        return automaton_build_in(stored_automaton(set).words, shape.rows, shape.grid, shape.depth,
                                  budget);
    struct zpdb zpdb = with_entries(base, table);
    return zpdb_build(&zpdb, budget);
}

static fifteen_status finish(struct pdb_set *base, struct budget *budget)
{
    struct zpdb_set *set = (struct zpdb_set *)base;
    struct grid grid = set->spec->grid;
    set->bits = (const uint32_t *)base->entries;
    for (unsigned i = 0; i < set->zpdb_count; i++)
        set->zpdbs[i] = with_entries(base, i);
    if (exceeds_16_cells(grid)) {
        set->catalogues = memory_allocate(base->context, grid_cells(grid), sizeof *set->catalogues);
        if (!set->catalogues)
            return FIFTEEN_NO_MEMORY;
        for (unsigned home = 0; home < grid_cells(grid); home++)
            catalogue_prepare(&set->catalogues[home], set, home);
    } else if (!class_index_tabulate(&set->classes)) {
        return FIFTEEN_NO_MEMORY;
    }
    fifteen_status status = FIFTEEN_OK;
    if (set->pruning_shape.rows > 0)
        set->pruning = stored_automaton(set);
    else
        status = automaton_build(&set->pruning, grid, set->pruning_shape.depth, budget);
    return status == FIFTEEN_OK
               ? automaton_build(&set->keeping_all, grid, AUTOMATON_KEEP_ALL, budget)
               : status;
}

static bool is_possible(struct zpdb_pattern pattern)
{
    struct grid grid = pattern.grid;
    if (grid.width < 2 || grid.width > grid.height || grid_cells(grid) > GRID25_CELLS)
        return false;
    struct cell_masks masks = cell_masks_of(grid);
    unsigned most_tiles = exceeds_16_cells(grid) ? GRID25_PATTERN_TILES : MAX_PATTERN_TILES;
    return pattern.homes && pattern.region && cells_count(pattern.homes) <= most_tiles &&
           (pattern.homes | pattern.region) <= masks.all && !(pattern.homes & pattern.region) &&
           pattern.region == cells_region(&masks, pattern.homes, cells_first(pattern.region));
}

static bool parse_file_name(const char *file, struct zpdb_pattern *pattern)
{
    uint32_t *fields[] = {&pattern->grid.width, &pattern->grid.height, &pattern->homes,
                          &pattern->region};
    const char *next = file;
    for (unsigned i = 0; i < 4; i++) {
        char *end;
        *fields[i] = (uint32_t)strtoul(next, &end, i < 2 ? 10 : 16);
        next = end + (*end != '\0');
    }
    /* Only the spelling that name_file() writes counts, and a side must fit in its byte. */
    char name[PDB_FILE_NAME_SIZE];
    name_file(*pattern, name);
    return strcmp(file, name) == 0 && is_possible(*pattern);
}

static bool describe_file(const char *file, char description[PDB_DESCRIPTION_SIZE])
{
    struct zpdb_pattern pattern;
    struct automaton_shape shape;
    if (parse_file_name(file, &pattern))
        snprintf(description, PDB_DESCRIPTION_SIZE, "%u tiles of %ux%u", cells_count(pattern.homes),
                 pattern.grid.width, pattern.grid.height);
    else if (automaton_parse_file_name(file, &shape))
        snprintf(description, PDB_DESCRIPTION_SIZE, "duplicates of up to %u moves on %ux%u",
                 shape.depth, shape.grid.width, shape.grid.height);
    else
        return false;
    return true;
}

static fifteen_status create_for_file(fifteen_context *context, const char *file,
                                      struct pdb_set **set)
{
    struct zpdb_pattern pattern;
    struct automaton_shape shape;
    bool is_pattern = parse_file_name(file, &pattern);
    if (is_pattern)
        shape = (struct automaton_shape){.grid = pattern.grid};
    else if (!automaton_parse_file_name(file, &shape))
        return FIFTEEN_IO_ERROR;
    *set = (struct pdb_set *)lay_out(context, &pattern, is_pattern, shape);
    return *set ? FIFTEEN_OK : FIFTEEN_NO_MEMORY;
}

static fifteen_status verify(const struct pdb_set *base, struct budget *budget, bool *sound)
{
    const struct zpdb_set *set = (const struct zpdb_set *)base;
    if (set->zpdb_count == 0) {
        struct automaton automaton = stored_automaton(set);
        return automaton_verify(&automaton, set->pruning_shape.rows, set->pruning_shape.grid,
                                budget, sound);
    }
    struct zpdb zpdb = with_entries(base, 0);
    return zpdb_verify(&zpdb, budget, sound);
}

const struct pdb_encoding zpdb_encoding = {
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
